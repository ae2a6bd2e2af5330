import pytest

from okf_core.extract.reference import read_reference
from okf_core.model.errors import Rejected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "1 Kilns\n    1.1 Gas\n\n2 Cones\n"),
        ("a.txt", "1 Kilns ..... 3\n\t1.1 Gas\t4\n2 Cones . . . . iv\n"),
        ("a.txt", "1 Kilns\n1.1 Gas\n2 Cones\n"),
        ("a.md", "# Contents\n\n- [1 Kilns](#k)\n  - 1.1 Gas\n- 2 Cones\n"),
        ("a.md", "# 1 Kilns\n- a\n- b\n- c\n- d\n## 1.1 Gas\n# 2 Cones\n"),
        ("a.html", "<nav>Home</nav><ul class=toc><li>1 Kilns<ul><li>1.1 Gas</ul><li>2 Cones</ul>"),
    ],
)
def test_every_way_to_write_a_reference_gives_the_same_tree(name, text):
    headings = read_reference(name, text.encode()).headings
    assert [(h.level, h.title) for h in headings] == [
        (1, "1 Kilns"),
        (2, "1.1 Gas"),
        (1, "2 Cones"),
    ]


def test_a_reference_without_titles_is_rejected():
    with pytest.raises(Rejected, match="names no sections"):
        read_reference("a.txt", b"-----\n")
