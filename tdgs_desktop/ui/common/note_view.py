"""Shows a note formatted, with links that can be clicked."""

import re

from tdgs_desktop.rules.model.campaign import Campaign, Note
from tdgs_desktop.rules.party.journal import CODE_OR_LINK, link_target, link_words
from tdgs_desktop.rules.views.handouts import escaped, with_line_breaks
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.markdown import SCHEME, MarkdownView


class NoteView(MarkdownView):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(name)
        self._session = session
        self.followed.connect(self._follow)

    def show_note(self, note: Note) -> None:
        self.show_markdown(with_links(self._session.campaign, note))

    def _follow(self, id: str) -> None:
        if self._session.campaign.find(id):
            self._session.show_requested.emit(id)


def with_links(campaign: Campaign, note: Note) -> str:
    def link(match: re.Match[str]) -> str:
        if not match["name"]:
            return match[0]
        target = link_target(campaign, note, match["name"])
        words = escaped(link_words(campaign, note, match))
        return f"[{words}](<{SCHEME}:{target.id}>)" if target else f"{words} *(not found)*"

    return with_line_breaks(CODE_OR_LINK.sub(link, note.text))
