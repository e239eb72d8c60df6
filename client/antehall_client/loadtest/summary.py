"""A report's words and rows, which the terminal and the HTML page both show."""

from antehall_client.loadtest.report import Report

LEVELS = ("p50", "p95", "p99", "max")


def headline(report: Report) -> str:
    plan = report["plan"]
    pace = f"{plan['rate']:g} moves/s" if "rate" in plan else f"{plan['think']:g} s to think"
    verdict = "" if report["valid"] else "INVALID RUN: "
    return f"{verdict}{plan['players']:,} players, {plan['mode']}, {pace}, {plan['seconds']} s"


def count_rows(report: Report) -> list[tuple[str, str]]:
    rows = [
        ("Moves", f"{report['moves']:,} ({report['movesPerSecond']:,.1f} a second)"),
        ("Games", f"{report['games']:,} ({report['gamesPerSecond']:,.1f} a second)"),
        ("Lost, doubled", f"{report['lost']:,}, {report['doubled']:,}"),
        ("Errors", _by_code(report["errorsByCode"])),
        ("Sockets lost", _by_code(report["disconnectsByCode"])),
        ("Generator CPU", f"{report['generator']['cpuShare']:.0%} of a core"),
    ]
    if "tournament" in report["plan"]:
        rows.append(("Tournaments finished", f"{report['tournaments']:,}"))
    if report["plan"]["watchShare"]:
        rows.append(("Updates to spectators", f"{report['spectatorUpdates']:,}"))
    if report["plan"]["slowShare"]:
        rows.append(("Slow readers dropped", f"{report['slowReadersDropped']:,}"))
    return rows


def latency_rows(report: Report) -> list[tuple[str, ...]]:
    timings = {
        "Move to reply": report["latencyMs"],
        "Move to last player's update": report["lastUpdateMs"],
        "Drop to reply": report["resumeMs"],
        "Last result to next round": report["nextRoundMs"],
        "Generator's own lag": report["generator"]["lagMs"],
    }
    return [
        (name, *(f"{timing[level]:,.1f}" for level in LEVELS))
        for name, timing in timings.items()
        if timing["count"]
    ]


def _by_code(counts: dict[str, int]) -> str:
    return ", ".join(f"{code}: {count:,}" for code, count in counts.items()) or "0"
