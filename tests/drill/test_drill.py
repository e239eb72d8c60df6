from tests.drill.drill import Drill
from tests.drill.faults import FAULTS


async def test_no_move_is_lost_or_doubled_by_one_fault_of_each_kind(tmp_path):
    drill = Drill(moves=100, faults=len(FAULTS), tables=6, calm_seconds=0.2, ping_seconds=2)
    report = await drill.run(tmp_path)
    assert report.passed, str(report)
    assert {fault.kind for fault in report.faults} == set(FAULTS)
    assert report.audit.logged == report.moves >= drill.moves
    assert report.records.games > report.records.rated > 0
