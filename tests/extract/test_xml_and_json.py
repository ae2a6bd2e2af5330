import json

from support.reading import line_with, outline_of, read, rejection, set_aside, texts

STANDARD = """<!DOCTYPE standard SYSTEM "NISO-STS.dtd">
<standard xml:lang="en"><front><std-meta><title-wrap><full>Kilns</full></title-wrap></std-meta>
</front><body><sec><label>1</label><title>Scöpe &amp; <italic>use</italic></title><p>A&ndash;B</p>
<list><list-item><label>a)</label><p>gas</p></list-item></list></sec>
<sec><label>3</label><title>Terms</title><term-sec><label>3.1</label><tbx:termEntry>
<tbx:definition>an oven</tbx:definition><tbx:tig><tbx:term>kiln</tbx:term></tbx:tig>
</tbx:termEntry></term-sec></sec></body><back><app><label>Annex A</label><title>Cones</title>
<table-wrap><table><tr><th>Cone</th><th>Heat</th></tr><tr><td>6</td><td/></tr></table></table-wrap>
</app></back></standard>"""


def test_a_standard_has_its_labels_titles_lists_and_tables():
    extraction = read("a.xml", STANDARD)
    assert (extraction.title, extraction.language) == ("Kilns", "en")
    assert outline_of(extraction) == [
        (1, "1 Scöpe & use"),
        (1, "3 Terms"),
        (2, "3.1 kiln"),
        (1, "Annex A Cones"),
    ]
    assert {"- a) gas", "| Cone | Heat |", "| 6 |  |"} <= set(texts(extraction))
    assert line_with(extraction, "A–B").origin[:4] == (3, 83, 3, 98)


def test_an_articles_fields_are_spaced_and_its_identifiers_set_aside():
    extraction = read(
        "a.xml",
        "<article><front><article-id>77</article-id><abstract><p>Short</p></abstract></front>"
        "<back><ref-list><ref><label>1</label><mixed-citation><name><surname>Oak</surname>"
        "<given-names>A</given-names></name>. <year>2001</year></mixed-citation></ref>"
        "</ref-list></back></article>",
    )
    assert set_aside(extraction) == [("metadata", "77")]
    assert texts(extraction)[1:] == ["# Abstract", "Short", "# References", "1 Oak A. 2001"]


def test_nothing_is_loaded_from_outside(tmp_path):
    (tmp_path / "outside.txt").write_text("OUTSIDE")
    (tmp_path / "outside.dtd").write_text('<!ENTITY b "OUTSIDE">')
    doctype = (
        f'<!DOCTYPE article SYSTEM "{tmp_path}/outside.dtd" '
        f'[<!ENTITY a SYSTEM "{tmp_path}/outside.txt"><!ENTITY c "inside">]>'
    )
    extraction = read("a.xml", f"{doctype}<article><p>&a; &b; &c;</p></article>")
    assert [line.bare for line in extraction.lines] == ["&a; &b; inside"]


def test_entities_that_multiply_are_refused():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    source = f'<!DOCTYPE article [<!ENTITY e0 "many words">{entities}]><article>&e9;</article>'
    assert rejection("a.xml", source).code == "damaged-file"


def test_other_xml_and_broken_xml_name_the_cause():
    assert "<project>" in rejection("pom.xml", "<project/>").message
    assert "line 2" in rejection("a.xml", "<article>\n<p></article>").message


def test_small_json_is_a_list_with_numbers_as_written():
    extraction = read("a.json", '{"kiln": {"heat": 1.50,\n"tags": ["a*", null], "none": []}}')
    assert texts(extraction) == [
        "- kiln:",
        "  - heat: 1.50",
        "  - tags:",
        "    - a\\*",
        "    - null",
        "  - none: []",
    ]
    assert line_with(extraction, "null").origin[:4] == (2, 16, 2, 19)


def test_large_members_are_sections_however_the_file_is_indented():
    rules = [{"id": n, "title": f"Rule {n}", "text": "word " * 200} for n in (1, 2)]
    document = {"rules": rules, "version": 3}
    minified, indented = (read("a.json", json.dumps(document, indent=i)) for i in (None, 4))
    assert outline_of(minified) == [(1, "rules"), (2, "1 Rule 1"), (2, "2 Rule 2"), (1, "version")]
    assert minified.text == indented.text


def test_flat_records_are_a_table():
    extraction = read("a.json", '[{"a": 1, "b": "x"}, {"b": "y"}]')
    assert texts(extraction) == ["| a | b |", "| --- | --- |", "| 1 | x |", "|  | y |"]


def test_broken_json_names_the_place():
    assert "line 2, column 5" in rejection("a.json", '{"a": 1,\n"b" 2}').message
