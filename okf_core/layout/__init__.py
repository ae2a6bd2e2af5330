"""An Extraction as Blocks: what each line is part of. The only package that measures a page.

`steps.lay_out` lists the steps.
"""
