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
    (0x00, f"{_CAPITALS}αβγδϵζηθικλµνξπρστυϕχψωεϑϖϱςφ↼↽⇀⇁\0\0▷◁"),
    (0x3A, ".,\0/\0⋆∂"),
    (0x5B, "♭♮♯⌣⌢ℓ"),
    (0x7B, "ıȷ℘"),
)
LARGE_SIGNS = from_codes(
    (0x00, "()[]⌊⌋⌈⌉{}⟨⟩⏐‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\"),
    (0x30, "⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪⏐⎝⎠⎜⎟⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂"),
    (0x50, "∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√⎷⏐⏐‖"),
)
AMS_SYMBOLS = from_codes(
    (0x26, "≳"), (0x2C, "≜\0≲"), (0x36, "⩽"), (0x3E, "⩾"), (0x42, "▷◁"), (0x58, "✓")
)
SYMBOLS = from_codes(
    (0x00, "−⋅×∗÷⋄±∓⊕⊖⊗⊘⊙○∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\0\0∀∃¬∅ℜℑ⊤⊥ℵ"),
    (0x5B, "∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠"),
)
# In the later text fonts, with the heights in type sizes that the ink stays between.
PUNCTUATION = {
    0x10: ("“", 0.3, 0.8),
    0x11: ("”", 0.3, 0.8),
    0x12: ("„", -0.25, 0.2),
    0x13: ("«", -0.05, 0.55),
    0x14: ("»", -0.05, 0.55),
    0x15: ("–", 0.18, 0.33),
    0x16: ("—", 0.18, 0.33),
    0x3D: ("−", 0.2, 0.3),  # In the font of signs that goes with them.
}
