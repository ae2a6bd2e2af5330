"""The few words that say what a line is, in the languages that we know them in."""

import re
from functools import lru_cache

from okf_core.text.lazy_patterns import lazy_pattern

_DIVISIONS = {
    "book": "book volume buch band livre tome libro livro boek bok книга том",
    "part": "part teil partie parte del deel osa część часть",
    "subpart": "subpart sous-partie",
    "division": "division avdeling afdeling dział",
    "title": "title titel titre título titolo tittel",
    "subtitle": "subtitle untertitel",
    "chapter": "chapter kapitel kapittel kap. chapitre capítulo capitolo capítol hoofdstuk luku "
    "rozdział kapitola глава розділ lesson unit module",
    "subchapter": "subchapter unterkapitel",
    "section": "section sec. abschnitt avsnitt afsnit sección seção secção sezione sectie раздел",
    "subsection": "subsection unterabschnitt",
    "article": "article art. artikel artikkel artículo artigo articolo artykuł статья clause item",
    "note": "note",  # To a company's accounts.
    "appendix": "appendix annex annexe appendice attachment schedule exhibit supplement anhang "
    "anlage vedlegg tillegg bilag bilaga anexo apéndice apêndice allegato bijlage liite załącznik "
    "приложение",
}
DIVISIONS = {word: kind for kind, words in _DIVISIONS.items() for word in words.split()}

NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)

# Ordinals that stand before a division's name, as in "Zweiter Abschnitt" and "Première partie".
_ORDINALS = (
    "erster erstes premier première primera primer prima primeira",
    "zweiter zweites deuxième seconde segunda segundo seconda",
    "dritter drittes troisième tercera tercer terza terceira",
    "vierter viertes quatrième cuarta cuarto quarta",
    "fünfter fünftes cinquième quinta quinto",
    "sechster sechstes sixième sexta sexto sesta",
    "siebter siebtes siebenter siebentes septième séptima settima sétima",
    "achter achtes huitième octava ottava oitava",
    "neunter neuntes neuvième novena nona",
    "zehnter zehntes dixième décima decima",
    "elfter elftes onzième",
    "zwölfter zwölftes douzième",
)
ORDINALS = {word: count for count, words in enumerate(_ORDINALS, 1) for word in words.split()}

CAPTION = re.compile(
    r"(?:(?i:fig(?:ure|ura|uur|ur|\.)?|tab(?:le|leau|elle|ell|el|la|ela|ella|\.)|abb(?:ildung|\.)"
    r"|listing|procedure|example|exemple|beispiel|eksempel|ejemplo|illustration|chart|box|equation|algorithm"
    r"|screenshot|scheme|plate|map|photo|diagram|bild|kuva|taulukko|rysunek"
    r"|рис(?:унок|\.)|таблица|пример)\s*"
    r"|[图圖図表例그림표]{1,2}\s*)(?:[A-Z]{1,2}[.\-\u2010–]?)?"
    r"(?:(?:[-–] )?\d|[IVX]+\b|[A-Z][.:]|(?<=\.):)"
)
# How those captions open that are a figure's.
FIGURE_WORD = re.compile(
    r"(?i)fig|abb|illus|chart|plate|map|photo|diag|bild|kuva|rys|рис|[图圖図그]"
)
TABLE_WORD = re.compile(r"(?i)tab|taul|табл|[表표]")  # The same, of a table's.

PAGE_WORD = r"(?i:page|pg?\.|seite|side|sida|sivu|p[aá]g(?:ina|\.)|strona|стр\.|sheet|blatt|slide)"

NOTE_WORD = r"(?i:notes?|notas?|hinweis|anmerkung|remarque|注释?)"  # As in "(Note 3)".

# What opens a line that belongs to the table above it.
TABLE_REMARK = lazy_pattern(
    r"(?i)(?:(?:foot)?notes?|notas?|anmerkung(?:en)?|hinweise?|remarques?|sources?|quellen?|fuente"
    r"|legend|key|abbreviations?|注释?|备注)"
    r"(?:\(s\))?(?: (?:to|for|on) table [\w.–-]+)?\s*(?:[:.：]|$)"
)

ADMONITION = re.compile(
    r"(?i)\W*(?:note|notice|n\.?b|warning|caution|danger|important|tip|hint|attention|info"
    r"|hinweis|anmerkung|achtung|warnung|wichtig|tipp|remarque|avertissement|astuce|nota|aviso"
    r"|merk|merknad|notat|advarsel|viktig|tips|замечание|примечание|внимание|注意|注|警告|提示)"
    r"(?:\s*\d*\s*(?:[:：!]|$)|\s+\d| [—–] )"
)

# The labels within the entry for a function, as generators of references print them.
API_FIELD = lazy_pattern(
    r"(?i)(?:returns|return (?:values?|type)|(?:template )?parameters|raises|throws|exceptions"
    r"|yields|(?:pre|post)conditions?|deprecated|since|authors?):?"
)

# What opens a statement of mathematics, which is set like a run-in heading.
STATEMENT = re.compile(
    r"(?i:theorem|lemma|corollary|proposition|definition|remark|conjecture|claim|satz|korollar"
    r"|théorème|lemme|corollaire|définition|teorema|lema|corolario) (?:[A-Z]\.)?\d"
    r"|(?i:proof|beweis|preuve|démonstration)(?:$| of [A-Z]\w+ \d)"
)

CONTENTS = re.compile(
    r"(?i)\W*(?:(?:table|list) of \w+|(?:\w+ )?contents?|inhalt\w*|\w+verzeichnis|sommaire"
    r"|(?:table|liste) des \w+|[ií]ndice(?: \w+)?|(?:tabla de )?contenidos?|sum[aá]rio"
    r"|sommario|in[nd]hold\w*|innehåll\w*|inhoud\w*|sisäll\w+|spis \w+|obsah"
    r"|содержание|оглавление|目\s*[录錄次]|목\s*차|차례"
    r"|figures|tables)\W*(?:\(?cont\w*\W*)?"
)
# The titles among those that head a list of captions, which may lack the word "Table".
CAPTIONS = re.compile(
    r"(?i)\b(?:figures|tables|tableaux|illustrations|ex[ae]mples|equations|listings|procedures"
    r"|(?:abbildungs|tabellen|beispiel)verzeichnis)\b"
)


_FRONT = (
    "abstract|summary|foreword|preface|introduction|zusammenfassung|vorwort|einleitung|résumé"
    "|préface|avant-propos|resumen|prólogo|introducción|sammendrag|forord|innledning"
    "|摘 ?要|前 ?言|引 ?言"
)
_REFERENCES = (
    "references?|bibliography|literature(?: cited)?|works cited|literatur(?:verzeichnis)?"
    "|références|bibliographie|referencias|bibliografía|referanser|litteratur|参考文献"
)
_BACK = (
    f"{_REFERENCES}|index|glossary|appendi(?:x|ces)|acknowledge?ments?|funding"
    "|authors?['’]? contributions?|(?:declaration of )?(?:competing )?interests"
    "|conflicts? of interests?|data availability(?: statement)?|signatures|索 ?引|致 ?谢"
)
REFERENCES = re.compile(rf"(?i)(?:{_REFERENCES}):?")
FRONT_MATTER = re.compile(rf"(?i)(?:executive )?(?:{_FRONT}):?")
BACK_MATTER = re.compile(rf"(?i)(?:{_BACK}):?")
# How a title ends that gathers appendices, or a paper's statements on funding and the like.
OVER_BACK_MATTER = lazy_pattern(
    r"(?i)\b(?:app?[eéê]ndi(?:x|xes|ces)|ann?ex(?:es?|os)?|anh[aä]nge?|anlagen|attachments|exhibits"
    r"|declarations|additional information)$"
)


YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
DATE = re.compile(
    r"(?:\d{1,2}(?:\.|st|nd|rd|th)? [^\W\d]{3,9}\.?,? |[A-Z][a-z]{2,8}\.? \d{1,2},? "
    r"|\d{1,2}[./]\d{1,2}[./])(?:19|20)\d\d(?:$|[ ,.]+(?![A-Z]))"
)


INDEX = re.compile(r"(?i)(?:subject |alphabetical )?index|stichwortverzeichnis|索引")


ABSTRACT = lazy_pattern(r"(?i)abstract|summary|zusammenfassung|résumé|resumen|sammendrag|摘\s*要")
# Titles that are whole as they stand.
USUAL = re.compile(r"(?i)introduction|(?:materials and )?methods|results|discussion|conclusions?")


CONTINUED = re.compile(
    r"(?i)[(,–-] ?(?:cont(?:inu(?:ed?|a\w*)|inúa|[’'.]?d|[’']t)?|forts\w*|suite)\.?\)?$"
)

# What columns are called in tables of any subject.
COLUMN_NAME = lazy_pattern(
    r"(?i)(?:description|definition|meaning|explanation|value|default|name|type|unit|function"
    r"|comment|remark|example|beschreibung|bedeutung|wert|einheit|signification|valeur"
    r"|descripción|significado|valor)s?|描述|说明|功能|名称|单位"
)


@lru_cache(maxsize=1024)  # A reference has the same few titles thousands of times.
def is_front_or_back_matter(title: str) -> bool:
    return bool(FRONT_MATTER.fullmatch(title) or BACK_MATTER.fullmatch(title))
