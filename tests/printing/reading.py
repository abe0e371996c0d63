"""Reads a PDF back, as a viewer would."""

import ctypes

import pypdfium2
from pypdf import PdfReader
from pypdfium2 import raw


class Pdf:
    def __init__(self, path):
        self.path = path
        with pypdfium2.PdfDocument(path) as document:
            self.sizes = {tuple(round(side) for side in page.get_size()) for page in document}
            self.pages = [" ".join(page.get_textpage().get_text_range().split()) for page in document]
            self.pictures = sum(1 for _ in document[0].get_objects([raw.FPDF_PAGEOBJ_IMAGE]))  # On page 1.
            self.bookmarks = [(x.level, x.get_title(), x.get_dest().get_index()) for x in document.get_toc()]
        self.text = " ".join(self.pages)

    @property
    def attached(self):
        return list(PdfReader(self.path).attachments)

    def type_in(self, typed):
        """Clicks each named field of page 1, types over it, and saves the file again, as Chrome does."""
        with pypdfium2.PdfDocument(self.path.read_bytes()) as document:
            document.init_forms()
            form, page = document.formenv, document[0]
            for widget in PdfReader(self.path).pages[0].annotations:
                if (text := typed.get(widget["/TU"])) is not None:
                    left, bottom, right, top = widget["/Rect"]
                    for press in (raw.FORM_OnLButtonDown, raw.FORM_OnLButtonUp):
                        press(form, page, 0, (left + right) / 2, (bottom + top) / 2)
                    raw.FORM_SelectAllText(form, page)
                    letters = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
                    raw.FORM_ReplaceSelection(form, page, ctypes.cast(letters, raw.FPDF_WIDESTRING))
                    raw.FORM_ForceToKillFocus(form)
            document.save(self.path)

    def assert_tidy(self, margin=36):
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
                assert margin - 2 < min(lefts) < max(rights) < width - margin + 2, f"page {number}"
                assert margin - 8 < min(bottoms) < max(tops) < height - margin + 2, f"page {number}"
                middles = {((a + c) // 3, (b + d) // 6) for a, b, c, d in boxes}
                assert len(middles) == len(boxes), f"page {number}"
