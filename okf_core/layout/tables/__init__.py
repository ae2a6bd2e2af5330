"""Tables on a page. `regions` finds where they are; `cells` reads them when something asks."""
