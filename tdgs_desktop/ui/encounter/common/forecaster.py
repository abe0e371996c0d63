"""The window's forecasts: one set of worker processes, one job at a time, and the results so far."""

from PySide6.QtCore import QObject, QTimer, Signal

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.forecast.sampling import Job, Sample
from tdgs_desktop.rules.forecast.scenario import Scenario
from tdgs_desktop.ui.session import Session
from tdgs_desktop.workspace.forecasting import Run, Workers

SEED = 1  # Always the same, so that two results differ by what was changed and not by luck.
POLL_MS = 25
LINGER_MS = 30_000  # Idle workers wait this long for another change, and then give back their memory.
MOST_KEPT = 64


class Forecaster(QObject):
    progressed = Signal()  # More fights are in, or the job has ended.
    freed = Signal()  # The dialog has closed.

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.in_dialog = False
        self.failure = ""  # Why the last job ended early.
        self.broken = False  # An error has been reported, and must not be again at every change.
        self._workers = Workers()
        self._run: Run | None = None
        self._samples: list[Sample] = []
        self._shown: dict[Id, list[Sample]] = {}
        self._poll, self._linger = QTimer(self, interval=POLL_MS), QTimer(self, interval=LINGER_MS)
        self._linger.setSingleShot(True)
        self._poll.timeout.connect(self._advance)
        self._linger.timeout.connect(self._close)
        session.closing.connect(self._close)

    @property
    def busy(self) -> bool:
        return self._run is not None

    def sample_of(self, scenario: Scenario) -> Sample:
        """Its sample, with whatever fights were played when things last stood this way."""
        sample = next((x for x in self._samples if x.scenario == scenario), None) or Sample(scenario, SEED)
        self._samples = [sample, *(each for each in self._samples if each is not sample)][:MOST_KEPT]
        return sample

    def shown_before(self, sample: Sample) -> Sample | None:
        """Notes that the dialog shows this, and returns the last other result that it showed."""
        id = sample.scenario.encounter_id
        others = [each for each in self._shown.get(id, ()) if each is not sample and each.totals.fights]
        self._shown[id] = [sample, *others[:1]]
        return others[0] if others else None

    def start(self, job: Job) -> None:
        self.stop()
        self._run, self.failure = Run(job, self._workers), ""
        self._linger.stop()
        self._poll.start()

    def stop(self) -> None:
        if self._run:
            self._run.cancel()
            self._run = None
            self._poll.stop()
            self._linger.start()

    def _close(self) -> None:
        self.stop()
        self._workers.close()

    def _advance(self) -> None:
        if not (run := self._run):
            return
        before = run.fights
        try:
            run.advance()
        except Refusal as refusal:
            self.failure = str(refusal)
        except Exception:
            self.failure, self.broken = "The forecast stopped with an error.", True
            raise
        finally:
            if run.finished:
                self.stop()
            if run.finished or run.fights > before:
                self.progressed.emit()


def forecaster_of(session: Session) -> Forecaster:
    found: Forecaster | None = session.findChild(Forecaster)
    return found or Forecaster(session)
