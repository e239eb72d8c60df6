import pytest

from antehall_client.loadtest import MoveAuditor, choose_move


@pytest.mark.parametrize("seed", ["one", "two"])
async def test_the_policy_plays_a_whole_run_without_a_refusal(server, connect, seed):
    ada = await connect(server)
    await ada.create_room("run", seed=seed, targetMultiplier=0.01, finalAnte=4)
    auditor, made = MoveAuditor(ada), set()
    while move := choose_move(ada.view):
        await auditor.move(move[0], **move[1])
        made.add(move[0])
    await auditor.audit()
    assert ada.me["settlement"]["result"] == "WIN"
    assert made >= {"selectBlind", "selectCards", "buy", "pick", "leaveShop"}
    assert (auditor.lost, auditor.doubled) == (0, 0)
    assert auditor.acknowledged == ada.you["seq"] - 1


async def test_a_player_who_waits_for_the_host_has_no_move(server, connect):
    ada, bo = await connect(server), await connect(server)
    assert choose_move(await bo.join_room(await ada.create_room())) is None
