"""Compiles the GPU set with NVIDIA's, AMD's and Intel's compilers; fails if a kernel spills or has a stack.

None of them needs a GPU. test/programs/gpu_compilers.sh fetches them and runs this.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

LIBRARIES = "usr/lib/x86_64-linux-gnu"


class BuildError(Exception):
    pass


@dataclass(frozen=True)
class Job:
    """One kernel to compile for one chip. `tools` is where the compilers are."""

    source: Path
    options: str
    chip: str
    tools: Path

    def run(self, *command: str | Path, **variables: str) -> str:
        libraries = f"{self.tools / LIBRARIES}:{self.tools / 'usr/lib'}"
        environment = os.environ | variables | {"LD_LIBRARY_PATH": libraries}
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise BuildError(f"{done.stdout}{done.stderr}(status {done.returncode})")
        return done.stdout + done.stderr


def largest(pattern: str, text: str) -> int:
    """A compiler that no longer reports a figure must not pass for one that reports zero."""
    figures = re.findall(pattern, text)
    if not figures:
        raise BuildError(f"nothing matches {pattern} in:\n{text[:1000]}")
    return max(map(int, figures))


def make_ptx(job: Job, library: Path, folder: Path) -> None:
    options = f"{job.options} -cl-nv-cstd=CL1.2 -nv-m64 -cl-nv-arch {job.chip}"
    front_end = Path(__file__).with_name("nvidia_front_end.py")
    job.run(sys.executable, front_end, library, job.source, options, folder / "kernel.ptx")


def nvidia_470_bytes(job: Job, folder: Path) -> int:
    """The last driver for Kepler, whose compiler is clang 3.4. Today's ptxas no longer knows these chips."""
    (library,) = (job.tools / LIBRARIES).glob("libnvidia-compiler.so.470*")
    make_ptx(job, library, folder)
    ptx = (folder / "kernel.ptx").read_text()
    return sum(map(int, re.findall(r"__local_depot\d+\[(\d+)\]", ptx)))


def nvidia_bytes(job: Job, folder: Path) -> int:
    make_ptx(job, job.tools / LIBRARIES / "nvidia/current/libnvidia-nvvm.so.4", folder)
    assembler = job.tools / "python/nvidia/cuda_nvcc/bin/ptxas"
    report = job.run(assembler, "-v", f"-arch={job.chip}", "-o", folder / "kernel", folder / "kernel.ptx")
    return largest(r"(\d+) bytes (?:stack frame|spill stores)", report)


def amd_bytes(job: Job, _folder: Path) -> int:
    """Clang, with ROCm's libraries and the inlining that its runtime asks for."""
    assembly = job.run(
        job.tools / "usr/lib/llvm-19/bin/clang",
        *f"--target=amdgcn-amd-amdhsa -mcpu={job.chip} -O3 -S -o - {job.options}".split(),
        *"-mllvm -amdgpu-early-inline-all -mllvm -amdgpu-internalize-symbols".split(),
        f"--rocm-device-lib-path={job.tools}/rocm/lib/amdgcn/bitcode",
        job.source,
    )
    return largest(r"\.private_segment_fixed_size: +(\d+)", assembly)


def intel_bytes(job: Job, folder: Path) -> int:
    """After a spill this compiler tries again with less unrolling, so only the binary tells what it kept."""
    ocloc = job.tools / "usr/bin/ocloc"
    output = ["-out_dir", str(folder), "-output", "kernel", "-output_no_suffix", "--format", "zebin"]
    job.run(ocloc, "compile", "-device", job.chip, "-file", job.source, "-options", job.options, *output)
    (binary,) = (path for path in folder.iterdir() if path.suffix in ("", ".bin"))
    description = binary.read_bytes().decode(errors="replace")
    largest(r"simd_size: +(\d+)", description)
    buffers = re.findall(
        r"usage: +(?:private_space|spill_fill_space|single_space)\s+size: +(\d+)", description
    )
    return sum(map(int, buffers))


@dataclass(frozen=True)
class Vendor:
    identifier: int
    local_bytes: int
    private_bytes: Callable[[Job, Path], int]  # What a kernel keeps in memory for want of registers.


NVIDIA = Vendor(identifier=0x10DE, local_bytes=48 << 10, private_bytes=nvidia_bytes)
NVIDIA_470 = Vendor(identifier=0x10DE, local_bytes=48 << 10, private_bytes=nvidia_470_bytes)
AMD = Vendor(identifier=0x1002, local_bytes=64 << 10, private_bytes=amd_bytes)
INTEL = Vendor(identifier=0x8086, local_bytes=64 << 10, private_bytes=intel_bytes)


@dataclass(frozen=True)
class Gpu:
    vendor: Vendor
    chip: str
    compute_units: int
    has_double: bool = True
    name: str = ""  # As the driver gives it, if that is not the chip and the library goes by it.


GPUS = {
    "k80": Gpu(NVIDIA_470, chip="sm_37", compute_units=13),
    "rtx2080": Gpu(NVIDIA, chip="sm_75", compute_units=46, name="NVIDIA GeForce RTX 2080"),
    "a100": Gpu(NVIDIA, chip="sm_80", compute_units=108),
    "rtx3090": Gpu(NVIDIA, chip="sm_86", compute_units=82),
    "h100": Gpu(NVIDIA, chip="sm_90", compute_units=132),
    "rx6800xt": Gpu(AMD, chip="gfx1030", compute_units=36),
    "rx7900xtx": Gpu(AMD, chip="gfx1100", compute_units=48),
    "rx9070": Gpu(AMD, chip="gfx1201", compute_units=28),
    "mi210": Gpu(AMD, chip="gfx90a", compute_units=104),
    "irisxe": Gpu(INTEL, chip="tgllp", compute_units=96, has_double=False),
    "a770": Gpu(INTEL, chip="acm-g10", compute_units=512, has_double=False, name="Intel(R) Arc(TM) A770"),
}

# Each compiler must be seen to report this kernel's array, or its silence about the others would mean nothing.
CONTROL = """// -w
kernel void control(global int* p) {
  int table[2048];
  for (int i = 0; i < p[0]; ++i) table[i] = p[i + get_global_id(0)];
  p[get_global_id(0)] = table[p[get_global_id(0)]];
}
"""


def judge(gpu: Gpu, job: Job) -> str:
    """What is wrong with a kernel, if anything."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            private = gpu.vendor.private_bytes(job, Path(folder))
        except BuildError as error:
            return f"does not build:\n{error}"
    if job.source.stem == "control":
        return "" if private else "has a stack that was not seen"
    return f"keeps {private} bytes in spills or on a stack" if private else ""


def record_jobs(gpu: Gpu, recorder: Path, tools: Path, folder: Path) -> list[Job]:
    capability = gpu.chip.removeprefix("sm_") if gpu.chip.startswith("sm_") else 0
    facts = [
        gpu.vendor.identifier,
        gpu.compute_units,
        gpu.vendor.local_bytes,
        capability,
        int(gpu.has_double),
    ]
    # A driver that computes nothing would fail the matrix units' self-check.
    settings = {"CLBLAST_KERNELS": "gpu", "CLBLAST_MATRIX_UNITS": "on", "CLBLAST_CACHE_DIR": ""}
    command = [str(word) for word in (recorder, folder, gpu.name or gpu.chip, *facts)]
    subprocess.run(command, env=os.environ | settings, check=True)
    (folder / "control.cl").write_text(CONTROL)
    return [
        Job(
            source=path,
            options=path.read_text().partition("\n")[0].removeprefix("// "),
            chip=gpu.chip,
            tools=tools,
        )
        for path in sorted(folder.iterdir())
    ]


def title(job: Job) -> str:
    return f"{job.source.name.partition('.')[0]} {job.options}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recorder", type=Path, help="the program record_kernels")
    parser.add_argument("tools", type=Path, help="the folder of compilers")
    parser.add_argument("--gpus", nargs="+", choices=GPUS, default=list(GPUS))
    parser.add_argument(
        "--only", default="", help="a regular expression for kernels' names and build options"
    )
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    has_failed = False
    for name in arguments.gpus:
        gpu = GPUS[name]
        with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(arguments.jobs) as pool:
            jobs = record_jobs(gpu, arguments.recorder, arguments.tools, Path(folder))
            jobs = [
                job for job in jobs if job.source.stem == "control" or re.search(arguments.only, title(job))
            ]
            faults = list(pool.map(judge, [gpu] * len(jobs), jobs))
        for job, fault in zip(jobs, faults):
            if fault:
                print(f"{name}: {title(job)}: {fault}")
        print(f"{name}: {len(jobs) - 1} kernels, {sum(map(bool, faults))} faults", flush=True)
        has_failed = has_failed or any(faults) or len(jobs) == 1
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
