"""What the fonts of TeX have at each code, where that is not ASCII."""

from okf_core.extract.symbol_fonts import from_codes

_CAPITALS = "ΓΔΘΛΞΠΣΥΦΨΩ"
TEXT = from_codes(
    (0x00, f"{_CAPITALS}ﬀﬁﬂﬃﬄıȷ`´ˇ˘¯˚¸ßæœøÆŒØ"),
    (0x22, "”"),
    (0x3C, "¡\0¿"),
    (0x5C, "“\0ˆ˙"),
    (0x7B, "–—˝˜¨"),
)
MATH = from_codes(
    (0x00, f"{_CAPITALS}αβγδϵζηθικλµνξπρστυϕχψωεϑϖϱςφ↼↽⇀⇁"),
    (0x3A, ".,\0/\0⋆∂"),
    (0x5B, "♭♮♯⌣⌢ℓ"),
    (0x7B, "ıȷ℘"),
)
# The first code of each run, the height of its signs in type sizes, and the signs.
_LARGE_RUNS = (
    (0x00, 1.2, "()[]⌊⌋⌈⌉"),
    (0x50, 1.0, "∑∏"),
    (0x52, 1.11, "∫"),
    (0x53, 1.0, "⋃⋂⨄⋀⋁"),
    (0x58, 1.4, "∑∏"),
    (0x5A, 2.22, "∫"),
    (0x5B, 1.4, "⋃⋂⨄⋀⋁"),
    (0x62, 0.18, "ˆˆˆ"),
    (0x65, 0.12, "˜˜˜"),
    (0x70, 1.2, "√"),
    *((code, 1.0, sign) for code, sign in zip(b"FJLN`", "⨆⨀⨁⨂∐", strict=True)),
    *((code, 1.4, sign) for code, sign in zip(b"GKMOa", "⨆⨀⨁⨂∐", strict=True)),
    (0x48, 1.11, "∮"),
    (0x49, 2.22, "∮"),
)
LARGE_SIGNS = {
    code: (sign, height)
    for first, height, signs in _LARGE_RUNS
    for code, sign in enumerate(signs, first)
}
SYMBOLS = from_codes(
    (0x00, "−⋅×∗÷⋄±∓⊕⊖⊗⊘⊙○∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\0\0∀∃¬∅ℜℑ⊤⊥ℵ"),
    (0x5B, "∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠"),
)
