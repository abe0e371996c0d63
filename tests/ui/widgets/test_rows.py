from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPersistentModelIndex
from PySide6.QtTest import QAbstractItemModelTester

from tdgs_desktop.ui.widgets.rows import Row, RowModel, RowView


@given(st.lists(st.lists(st.sampled_from("abcdefg"), unique=True), min_size=2, max_size=5))
def test_any_change_of_rows_keeps_the_model_sound_and_indexes_on_their_rows(qapp, states):
    model = RowModel(("Key", "Step"))
    QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)
    for step, keys in enumerate(states):
        held = {row.key: QPersistentModelIndex(model.index(n, 0)) for n, row in enumerate(model.rows)}
        model.set_rows(Row(key, (key, str(step))) for key in keys)
        assert [model.index(n, 0).data() for n in range(model.rowCount())] == keys
        assert all(index.data() == (key if key in keys else None) for key, index in held.items())


def test_a_narrow_table_keeps_its_names_readable_and_a_wide_one_fills_its_width(qtbot):
    view = RowView("Things", ("Name", "One", "Two", "Three"))
    qtbot.addWidget(view)
    view.set_rows([Row("a", ("Quarterstaff", *["A long cell of text"] * 3))])
    view.show()
    view.resize(300, 200)
    qtbot.waitUntil(lambda: view.horizontalScrollBar().maximum() > 0)
    assert view.columnWidth(0) >= view.fontMetrics().horizontalAdvance("Quarterstaff")
    view.resize(780, 200)
    qtbot.waitUntil(lambda: view.header().length() == view.viewport().width())
