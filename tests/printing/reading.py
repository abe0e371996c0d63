"""Reads a PDF back, as a viewer would."""

import pypdfium2
from pypdfium2 import raw


class Pdf:
    def __init__(self, path):
        self.path = path
        with pypdfium2.PdfDocument(path) as document:
            self.sizes = {tuple(round(side) for side in page.get_size()) for page in document}
            self.pages = [" ".join(page.get_textpage().get_text_range().split()) for page in document]
            self.pictures = sum(1 for _ in document[0].get_objects([raw.FPDF_PAGEOBJ_IMAGE]))  # On page 1.
        self.text = " ".join(self.pages)

    def assert_tidy(self):
        """All text is inside the margins, in embedded fonts, and none lies over other text."""
        with pypdfium2.PdfDocument(self.path) as document:
            for number, page in enumerate(document, 1):
                width, height = page.get_size()
                text = page.get_textpage()
                letters = [
                    n for n in range(text.count_chars()) if chr(raw.FPDFText_GetUnicode(text, n)).isalnum()
                ]
                fonts = (raw.FPDFTextObj_GetFont(raw.FPDFText_GetTextObject(text, n)) for n in letters[::50])
                assert all(raw.FPDFFont_GetIsEmbedded(font) == 1 for font in fonts)
                boxes = [text.get_charbox(n) for n in letters]
                lefts, bottoms, rights, tops = zip(*boxes, strict=True)
                assert 34 < min(lefts) < max(rights) < width - 34, f"page {number}"
                assert 28 < min(bottoms) < max(tops) < height - 34, f"page {number}"
                middles = {((a + c) // 3, (b + d) // 6) for a, b, c, d in boxes}
                assert len(middles) == len(boxes), f"page {number}"
