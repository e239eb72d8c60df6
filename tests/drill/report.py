"""What a drill found."""

from collections import Counter
from dataclasses import dataclass

from tests.drill.audit import Audit
from tests.drill.records_audit import RecordsAudit
from tests.drill.waits import FaultTiming

_ROW = "{:<17}{:>6}{:>15}{:>14}{:>20}"
_SHOWN = 10


@dataclass(frozen=True, kw_only=True)
class Report:
    seconds: float
    moves: int
    rooms: int
    lost: int
    doubled: int
    refusals: Counter[str]
    audit: Audit
    records: RecordsAudit
    faults: list[FaultTiming]
    between_faults: FaultTiming
    errors: list[str]

    @property
    def passed(self):
        mismatches = self.audit.mismatches + self.records.mismatches
        return not (self.lost or self.doubled or mismatches or self.errors)

    def __str__(self):
        audit, kinds = self.audit, sorted({fault.kind for fault in self.faults}, key=str.lower)
        records = self.records
        return "\n".join(
            [
                f"{self.moves:,} moves in {self.rooms:,} rooms, through {len(self.faults)} faults, "
                f"in {self.seconds:.0f} s",
                f"By the players' counts: {self.lost} lost, {self.doubled} doubled",
                f"By the {audit.logged:,} moves in the logs: {audit.lost} lost, "
                f"{audit.doubled} doubled",
                f"Of {records.games:,} games: {records.missing} missing from the records, "
                f"{records.doubled} doubled",
                f"Of {records.rated:,} rated games: {records.rated_twice} ratings applied twice",
                f"Refused moves: {dict(self.refusals) or 'none'}",
                "",
                _ROW.format(
                    "Fault", "Count", "Longest fault", "Longest wait", "On the frozen node"
                ),
                *(_row(kind, [f for f in self.faults if f.kind == kind]) for kind in kinds),
                _ROW.format(
                    self.between_faults.kind,
                    "",
                    "",
                    _longest([self.between_faults.longest_wait]),
                    "",
                ),
                "",
                *_first_few(audit.mismatches + records.mismatches),
                *_first_few(self.errors),
                "PASSED" if self.passed else "FAILED",
            ]
        )


def _row(kind, faults):
    return _ROW.format(
        kind,
        len(faults),
        _longest(fault.lasted for fault in faults),
        _longest(fault.longest_wait for fault in faults),
        _longest(fault.longest_wait_on_frozen_node for fault in faults),
    )


def _longest(times):
    return f"{seconds:.2f} s" if (seconds := max(times)) else "-"


def _first_few(lines):
    return lines if len(lines) <= _SHOWN else [*lines[:_SHOWN], f"And {len(lines) - _SHOWN} more."]
