from pathlib import Path

import pytest

from lafortuna import native

CPU_INFO = Path("/proc/cpuinfo")  # Wine shows it too


@pytest.mark.skipif(not CPU_INFO.exists(), reason="needs Linux's list of the CPU's features")
def test_no_path_that_the_cpu_can_run_is_lost():
    features = set(CPU_INFO.read_text().split())
    avx2 = {"avx2", "bmi1", "popcnt"}
    needs = {"avx512": avx2 | {"avx512f"}, "avx2": avx2, "portable": set(), "plain": set()}
    assert list(native.paths()) == [path for path in needs if needs[path] <= features]
