import asyncio
import gc
import os
import signal
import subprocess
import sys
import time
import weakref
from concurrent.futures import CancelledError, Future
from contextlib import suppress

import psutil
import pytest

from farkle import FarkleError, score
from farkle.app.services import Unavailable
from farkle.processes import ProcessRunner

PARENT = """
import os, signal, time
from farkle.processes import ProcessRunner
signal.signal(2, signal.default_int_handler)
with ProcessRunner() as runner:
    pid = runner.start(os.getpid, queue="a").result()
    runner.start(time.sleep, 600, queue="a")
    try:
        print(pid, flush=True)
        time.sleep(600)
    except KeyboardInterrupt:
        pass
"""
#: A new process runs this file again while it starts, and is interrupted just then.
SLOW_STARTER = """
import os, signal, time
from farkle.processes import ProcessRunner
if __name__ != "__main__":
    os.killpg(0, signal.SIGINT)
    time.sleep(600)
signal.signal(2, signal.default_int_handler)
with ProcessRunner() as runner:
    try:
        runner.start(abs, -2, queue="a").result()
    except KeyboardInterrupt:
        time.sleep(0.3)
        print("interrupted")
"""


@pytest.fixture
def runner():
    with ProcessRunner() as runner:
        yield runner


def process_of(runner, queue="a"):
    return psutil.Process(runner.start(os.getpid, queue=queue).result())


def ends(process):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.02)
    return False


def test_a_queues_jobs_run_in_one_other_process_at_low_priority(runner):
    first, second = process_of(runner), process_of(runner)
    assert first == second != psutil.Process() == process_of(runner, None)
    if sys.platform != "win32":
        assert first.nice() >= min(psutil.Process().nice() + 10, 19)


def test_a_refusal_comes_back_as_it_was_and_a_fault_as_a_sentence(runner):
    with pytest.raises(FarkleError, match="A die shows") as refusal:
        asyncio.run(runner.run(score, "7", queue="a"))
    assert refusal.value.code == "bad_dice"
    with pytest.raises(Unavailable, match="ZeroDivisionError"):
        runner.start(divmod, 1, 0, queue="a").result()
    with pytest.raises(Unavailable, match="pickle"):
        runner.start(memoryview, b"", queue="a").result()


@pytest.mark.parametrize("queue", [None, "a"])
def test_a_failed_job_lets_its_arguments_go_with_no_collection(runner, queue):
    async def scene():
        argument = {"7"}
        with suppress(FarkleError):
            await runner.run(abs, argument, queue=queue)
        await runner.run(abs, -2, queue=queue)
        return weakref.ref(argument)

    gc.disable()
    try:
        assert asyncio.run(scene())() is None
    finally:
        gc.enable()


def test_what_a_job_prints_does_not_garble_its_answer(runner):
    assert runner.start(os.write, 1, b"noise", queue="a").result() == 5


def test_a_crash_fails_its_own_job_and_no_other(runner):
    crash, after = runner.start(os._exit, 1, queue="a"), runner.start(abs, -2, queue="a")
    with pytest.raises(Unavailable):
        crash.result()
    assert after.result() == 2


def test_a_job_that_follows_a_kill_is_answered_or_refused_and_the_process_replaced(runner):
    process = process_of(runner)
    process.kill()
    assert ends(process)
    with suppress(Unavailable):
        assert asyncio.run(asyncio.wait_for(runner.run(abs, -2, queue="a"), 30)) == 2
    assert runner.start(abs, -3, queue="a").result() == 3


def test_a_job_that_a_broken_pool_never_answers_is_refused(runner, monkeypatch):
    process = process_of(runner)
    monkeypatch.setattr("pebble.ProcessPool.schedule", lambda *_: Future())
    forgotten = runner.start(abs, -2, queue="a")
    process.kill()
    with pytest.raises(CancelledError):
        forgotten.future.result(30)
    with pytest.raises(Unavailable):
        forgotten.result()


def test_a_job_in_hand_is_stopped_when_its_wait_is_cancelled_and_no_other_queue_waits(runner):
    async def scene():
        waiting = asyncio.create_task(runner.run(time.sleep, 600, queue="a"))
        assert await runner.run(abs, -2, queue="b") == 2
        waiting.cancel()

    process = process_of(runner)
    asyncio.run(scene())
    assert ends(process)
    assert runner.start(abs, -3, queue="a").result() == 3


def test_closing_fails_what_waits_and_starts_nothing_more(runner):
    process = process_of(runner)
    jobs = [runner.start(time.sleep, 600, queue="a") for _ in range(3)]
    runner.close()
    for job in (*jobs, runner.start(abs, -2, queue="a")):
        with pytest.raises(Unavailable):
            job.result()
    assert ends(process)


def test_an_idle_process_ends_and_another_takes_the_next_job(runner, monkeypatch):
    monkeypatch.setattr("farkle.processes.IDLE_SECONDS", 0.3)
    assert ends(process_of(runner))
    assert runner.start(abs, -2, queue="a").result() == 2


@pytest.mark.parametrize("how", ["killed", "interrupted"])
def test_a_busy_process_ends_silently_with_its_parent(how):
    if how == "interrupted" and sys.platform == "win32":
        pytest.skip("Ctrl-C cannot be sent to one process group")
    with subprocess.Popen(
        [sys.executable, "-c", PARENT],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        if how == "killed":
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        assert ends(child)
        assert parent.stderr.read() == b""


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process group")
def test_ctrl_c_while_a_process_is_starting_prints_nothing(tmp_path):
    (script := tmp_path / "starter.py").write_text(SLOW_STARTER)
    ran = subprocess.run(
        [sys.executable, script], capture_output=True, start_new_session=True, timeout=60
    )
    assert (ran.stdout, ran.stderr) == (b"interrupted\n", b"")
