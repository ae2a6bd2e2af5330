"""reStructuredText, AsciiDoc, MDX and Quarto. In each sample, a true heading holds "Yes"."""

import pytest

from support.bundles import body
from support.commands import okf_json, write_files
from support.reading import assert_sound, read, set_aside

RST = """\
.. A note to the editors.

=========
 Yes one
=========

Run this::

    No
    ===

    # No

.. _label:

Yes ``two``
-----------

.. code-block:: sh

    No
    ---

.. note::

    Mind the lid.

>>> print("No")
No
--

=====  =====
No     No
=====  =====
1      2
=====  =====

Yes :func:`three`
:::::::::::::::::

Too short an underline
--

----------

Yes four
--------
Text.
"""
ADOC = """\
= Yes one
:part: two

// == No

[[label]]
== Yes `{part}`

[source,sh]
----
# No

== No
----

....

No
--
....

====
== No
====

////

== No
////

[discrete]
== No

A paragraph that goes on
== No

[WARNING]
Mind the lid.

Yes three
~~~~~~~~~

|===
| No

== No
|===

== Yes four ==
Text.
"""
MDX = """\
---
title: Kilns
---
import Tabs from "@theme/Tabs"
export const script = `

# No
`

# Yes one

<Tabs>
  <Tab label="a > b">
    ## Yes `two`
    ```sh

    # No
    ```
  </Tab>
</Tabs>

<Terminal text={`

# No
`} />

{/*

# No
*/}

### Yes three

Mind the lid.

<Note>
## Yes four
</Note>
"""
QMD = """\
---
title: Kilns
links: [https://example.org/a?id=7]
---

# Yes one {#sec-one}

```{r}
#| echo: false

# No
```

## Yes `two` {.unnumbered}

::: {.callout-warning}
## No

Mind the lid.
:::
---

### Yes three {-}

::: {.panel-tabset}
## Yes four {toc-text="4"}
:::
"""
SAMPLES = {"a.rst": RST, "a.adoc": ADOC, "a.mdx": MDX, "a.qmd": QMD}
each_sample = pytest.mark.parametrize("name", SAMPLES)


@each_sample
def test_headings_stand_on_their_own_lines_and_none_comes_from_code(tmp_path, name):
    sections = okf_json("plan", write_files(tmp_path, SAMPLES) / name)["sections"]
    rows = SAMPLES[name].split("\n")
    assert [(section["depth"], section["title"]) for section in sections if section["depth"]] == [
        (1, "Yes one"), (2, "Yes two"), (3, "Yes three"), (2, "Yes four")
    ]  # fmt: skip
    lines = [number for number, row in enumerate(rows, 1) if "Yes" in row]
    assert [section["line"] for section in sections if section["depth"]] == lines
    assert_sound(read(name, SAMPLES[name]))


@each_sample
def test_text_and_code_reach_the_bodies(tmp_path, name):
    text = body(write_files(tmp_path, SAMPLES) / name)
    assert "Mind the lid." in text
    assert "# No" in text.partition("```")[2].partition("```")[0]


@pytest.mark.parametrize(
    ("name", "reasons"),
    [
        ("a.rst", {"comment", "markup"}),
        ("a.adoc", {"comment", "markup"}),
        ("a.mdx", {"front matter", "import or export", "comment"}),
    ],
)
def test_only_what_a_reader_never_sees_is_set_aside(name, reasons):
    aside = set_aside(read(name, SAMPLES[name]))
    assert {reason for reason, _ in aside} == reasons
    assert not any("WARNING" in text or "note::" in text for _, text in aside)


def test_front_matter_gives_the_title_whatever_else_it_holds():
    assert read("a.qmd", QMD).title == read("a.md", QMD).title == "Kilns"


def test_a_newer_format_leaves_an_older_one_its_id(tmp_path):
    names = ["guide.md", "guide.rst", "guide-qmd.txt", "guide.qmd", "new.adoc", "new.mdx", "x.rst"]
    okf_json("build", write_files(tmp_path, dict.fromkeys(names, "Text.\n")))
    ids = {name: okf_json("plan", tmp_path / name)["sections"][0]["id"] for name in names}
    assert all((tmp_path / "bundle" / f"{id_}.md").exists() for id_ in ids.values())
    assert ids.pop("guide.qmd").startswith("guide-qmd_")
    assert [*ids.values()] == ["guide", "guide-rst", "guide-qmd", "new-adoc", "new-mdx", "x"]


def test_inline_code_stays_code_and_prose_after_a_listing_stays_prose(tmp_path):
    text = "Lid\n===\n\nCall ``lid.open(*args)`` once::\n\n    open()\n\n.. class:: Lid(size=2)\n"
    written = body(write_files(tmp_path, {"a.rst": text}) / "a.rst")
    assert "Call ``lid.open(*args)`` once" in written
    assert "```\nopen()\n```" in written


def test_an_indented_paragraph_of_asciidoc_is_code_unless_it_describes_a_term(tmp_path):
    text = "= Lid\n\nRun:\n\n  lid --open\n\nhinge::\n\n  It holds the lid.\n"
    written = body(write_files(tmp_path, {"a.adoc": text}) / "a.adoc")
    assert "```\nlid --open\n```" in written
    assert written.count("```") == 2
