import pytest

from okf_core.model.payload import QueryOptions


def document(**sections):
    return {"a.md": "".join(f"# {title}\n\n{text}\n\n" for title, text in sections.items())}


def test_a_title_outranks_the_body_and_a_heading_above_matches_too(project, titles):
    text = "# Valves\n\nTurn slowly.\n\n## Storage\n\nKeep dry.\n\n# Pumps\n\nCheck valves daily.\n"
    assert titles(project({"a.md": text}), "valve") == ["Valves", "Pumps", "Storage"]


def test_the_whole_phrase_outranks_a_title_with_one_of_its_words(project, titles):
    sections = {
        "Opening hours": "The studio is there for you from nine to five.",
        "Cooling": "Let it cool. Do not open the lid until the display shows less than 100.",
        "Gloves": "Wear them on both hands.",
        "Shelves": "Each of you has one.",
    }
    assert titles(project(document(**sections)), "When may I open the lid?")[0] == "Cooling"


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("The pumps were running when it was all over.", "Does a pump run?"),
        ("Die Häuser sind mit dem Zug und auch zu Fuß erreichbar.", "Wo ist das Haus?"),
        ("Les chevaux sont dans le pré et ils y restent.", "Où est le cheval ?"),
        ("Bilene står ikke på veien, og det er bra.", "Hvor er bilen?"),
        ("Мы говорили о книгах и не знали, что это так.", "Где книга?"),
        ("劳动者可以解除劳动合同。", "如何解除合同？"),
        ("纳税人应当缴纳所得税。", "税"),
        ("東京タワーは高いです。", "タワーの高さ"),
        ("근로계약을 해지할 수 있다.", "계약 해지"),
        ("A café with ﬁne traffic.", "CAFE"),
        ("Cafe\u0301 au lait.", "café"),
        ("Ver\xadtrag", "Vertrag"),
        ("Set max_depth here.", "depth"),
    ],
)
def test_a_word_is_found_in_the_forms_of_its_language(project, titles, text, question):
    asker = project({"a.md": f"# X\n\n{text}\n", "b.md": "# Y\n\nNothing else matters.\n"})
    assert titles(asker, question, stem_prefix=False) == ["X"]


def test_a_short_section_is_stemmed_in_its_documents_language(project, titles):
    sections = document(A="Das ist der Text, und er ist nicht von uns.", B="Alte Häuser.")
    assert titles(project(sections), "Haus", stem_prefix=False) == ["B"]


def test_a_function_word_of_another_language_is_still_a_word(project, titles):
    english = "# War\n\nIt was the end of the war.\n\n# Soup\n\nThe soup is as cold as the tea.\n"
    asker = project({"a.md": english, "b.md": "# Haus\n\nDas ist ein Haus und es ist alt.\n"})
    assert set(titles(asker, "the cold war")) == {"War", "Soup"}


@pytest.mark.parametrize(
    ("question", "title"),
    [("21.41", "A"), ("41.21", "B"), ("§ 12", "C"), ("§12", "C"), ("C++", "E"), ("ISO-9001", "F")],
)
def test_a_code_matches_exactly(project, titles, question, title):
    sections = document(
        A="See rule 21.41.",
        B="See rule 41.21, and 21 or 41 more.",
        C="As § 12 says in so many words.",
        D="12 eggs, § 121.",
        E="Written in C++.",
        F="Meets ISO 9001.",
        G="9001 ISO files.",
    )
    assert titles(project(sections), question)[0] == title


def test_a_code_does_not_match_its_parts(project, titles):
    asker = project(document(A="Rules 21 and 41.", B="Rule 21.410.", C="See § 21."))
    assert (titles(asker, "21.41"), titles(asker, "§ 21")) == ([], ["C"])
    assert titles(asker, "§ 41") == ["A"]  # No § has this number, so the number alone counts.


@pytest.mark.parametrize(
    ("question", "title"), [("Verfassung", "A"), ("Gericht", "A"), ("Kündigungsfrist", "B")]
)
def test_compounds_match_only_with_stem_prefix(project, titles, question, title):
    sections = document(
        A="Das Verfassungsgericht ist in der Stadt und hat zu.", B="Die Frist für eine Kündigung."
    )
    asker = project(sections)
    assert titles(asker, question) == [title]
    assert titles(asker, question, stem_prefix=False) == []


def test_the_word_itself_outranks_a_compound(project, titles):
    asker = project(document(A="Some waterproofing here.", B="Some water here."))
    assert titles(asker, "water") == ["B", "A"]


def test_a_rare_word_counts_more_only_with_rarity_weight(project, titles):
    common = {f"C{n}": f"pump pump number{n}" for n in range(6)}
    asker = project(document(**common, Rare="gasket and more"))
    assert titles(asker, "pump gasket")[0] == "Rare"
    assert titles(asker, "pump gasket", rarity_weight=False)[0] == "C0"


@pytest.mark.parametrize(("shared", "ranks"), [(True, [1, 1, 3]), (False, [1, 2, 3])])
def test_equal_scores_share_a_rank_on_request(project, shared, ranks):
    asker = project(document(X="red pump", Y="blue pump", Z="a pump among many other things"))
    payload = asker.consume("pump", QueryOptions(tie_shared_rank=shared))
    assert [excerpt["rank"] for excerpt in payload["excerpts"]] == ranks


@pytest.mark.parametrize(
    "question",
    ['"pump', "pump AND NOT", "title:pump*", "NEAR(pump", "-pump ^", "pump'; --", "pump\0\udcff"],
)
def test_operators_are_just_text(project, titles, question):
    assert titles(project(document(A="A pump.", B="A tap.")), question) == ["A"]


def test_function_words_match_only_alone_or_as_names(project, titles):
    asker = project(document(A="Ask IT for help.", B="The with statement."))
    assert titles(asker, "What is the zebra with?") == []
    assert titles(asker, "with") == ["B"]
    assert titles(asker, "Where is IT located?") == ["A"]


def test_link_targets_are_not_searched(project, titles):
    asker = project(document(A="See [the guide](https://example.org/zebra)."))
    assert (titles(asker, "zebra"), titles(asker, "guide")) == ([], ["A"])
