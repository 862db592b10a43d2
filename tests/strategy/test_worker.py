import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from farkle import FarkleError, score
from farkle.strategy.worker import Unavailable, Worker

PARENT = """
import os, time
from farkle.strategy.worker import Worker
worker = Worker()
pid = worker.submit(os.getpid).result()
worker.submit(time.sleep, 600)
try:
    print(pid, flush=True)
    time.sleep(600)
except KeyboardInterrupt:
    pass
"""


@pytest.fixture
def worker():
    worker = Worker(most_waiting=3)
    yield worker
    worker.close()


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


def test_jobs_run_in_one_other_process_at_low_priority(worker):
    first, second = (worker.submit(os.getpid).result(60) for _ in range(2))
    assert first == second != os.getpid()
    if sys.platform != "win32":
        assert psutil.Process(first).nice() >= min(psutil.Process().nice() + 10, 19)


def test_a_refusal_comes_back_as_it_was_and_a_fault_as_a_sentence(worker):
    with pytest.raises(FarkleError, match="A die shows") as refusal:
        worker.submit(score, "7").result(60)
    assert refusal.value.code == "bad_dice"
    with pytest.raises(Unavailable, match="ZeroDivisionError"):
        worker.submit(divmod, 1, 0).result(60)


def test_what_a_job_prints_does_not_garble_its_answer(worker):
    assert worker.submit(os.write, 1, b"noise").result(60) == 5


def test_a_crash_fails_its_own_job_and_no_other(worker):
    crash, after = worker.submit(os._exit, 1), worker.submit(abs, -2)
    assert isinstance(crash.exception(60), Unavailable)
    assert after.result(60) == 2


def test_the_queue_is_bounded_and_closing_fails_what_is_in_it(worker):
    process = psutil.Process(worker.submit(os.getpid).result(60))
    jobs = [worker.submit(time.sleep, 600) for _ in range(5)]
    assert 1 <= sum(job.done() for job in jobs) <= 2
    worker.close()
    assert all(isinstance(job.exception(0), Unavailable) for job in jobs)
    assert ends(process)


def test_the_newest_job_goes_first(worker):
    busy = worker.submit(time.sleep, 1)
    while not (busy.running() or busy.done()):
        time.sleep(0.001)
    older, newer = (worker.submit(time.monotonic_ns) for _ in range(2))
    assert newer.result(60) <= older.result(60)


def test_an_idle_process_ends_and_another_takes_the_next_job(worker, monkeypatch):
    monkeypatch.setattr("farkle.strategy.worker.IDLE_SECONDS", 0.3)
    assert ends(psutil.Process(worker.submit(os.getpid).result(60)))
    assert worker.submit(abs, -2).result(60) == 2


@pytest.mark.parametrize("how", ["killed", "interrupted"])
def test_a_busy_process_ends_silently_with_its_parent(how):
    if how == "interrupted" and sys.platform == "win32":
        pytest.skip("Ctrl-C cannot be sent to one process group")
    with subprocess.Popen(
        [
            sys.executable,
            "-c",
            "import signal; signal.signal(2, signal.default_int_handler)" + PARENT,
        ],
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
