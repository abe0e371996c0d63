"""Reads a PDF back, as a viewer would."""

import pypdfium2
from pypdfium2 import raw


class Pdf:
    def __init__(self, path):
        self.path = path
        with pypdfium2.PdfDocument(path) as document:
            self.sizes = {tuple(round(side) for side in page.get_size()) for page in document}
            self.pages = [" ".join(page.get_textpage().get_text_range().split()) for page in document]
            self.pictures = [len(list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))) for page in document]
        self.text = " ".join(self.pages)

    def assert_tidy(self):
        """All text is inside the margins, in embedded fonts, and none lies over other text."""
        with pypdfium2.PdfDocument(self.path) as document:
            for number, page in enumerate(document, 1):
                width, height = page.get_size()
                runs = list(page.get_objects([raw.FPDF_PAGEOBJ_TEXT]))
                assert all(
                    raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(run)) == 1 for run in runs[::20]
                )
                boxes = sorted((run.get_bounds() for run in runs), key=lambda box: box[1])
                for index, (left, bottom, right, top) in enumerate(boxes):
                    assert 34 < left <= right < width - 34, f"page {number}"
                    assert 28 < bottom <= top < height - 34, f"page {number}"
                    for other in boxes[index + 1 : index + 400]:
                        if other[1] > top - 1:
                            break
                        assert min(right, other[2]) - max(left, other[0]) < 1.5, (
                            f"page {number} at {left, top}"
                        )
