"""nvidia_front_end.py LIBRARY SOURCE OPTIONS PTX: compiles OpenCL C as NVIDIA's driver does inside clBuildProgram.

It is a program of its own because older drivers' compilers crash on some kernels.
"""

import ctypes
import sys
from pathlib import Path


def main(library: str, source: str, options: str, target: str) -> int:
    text = Path(source).read_bytes()
    log = ctypes.c_char_p()
    ptx = ctypes.c_char_p()
    sources = ctypes.pointer(ctypes.c_char_p(text))
    lengths = ctypes.pointer(ctypes.c_size_t(len(text)))
    status = ctypes.CDLL(library).NvCliCompileProgram(
        sources, 1, lengths, options.encode(), ctypes.byref(log), ctypes.byref(ptx)
    )
    if status != 0 or not ptx.value:
        print((log.value or b"").decode())
        return 1
    Path(target).write_bytes(ptx.value)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
