"""The step of a build that puts the translated kernels into the wheel."""

import os
import subprocess
import sys
from importlib.metadata import PackageNotFoundError, version
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

#: An Intel Mac has only one llvmlite to choose, which `pyproject.toml` names.
_NO_INTEL_MAC = "sys_platform != 'darwin' or platform_machine != 'x86_64'"


class TranslateKernels(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, kind: str, build_data: dict[str, Any]) -> None:
        try:
            major, minor, *_ = version("llvmlite").split(".")
        except PackageNotFoundError:
            sys.exit(
                "error: guesstree is built with numba, which for an Intel Mac exists only up to "
                "Python 3.13. Use Python 3.11, 3.12 or 3.13 there."
            )
        command = [sys.executable, "-m", "guesstree_pipeline.kernels"]
        self._scratch = TemporaryDirectory()
        if kind != "editable":  # the bitcode in a clone may come from another LLVM than this one
            command.append(f"{self._scratch.name}/kernels.bc")
            build_data["force_include"][command[-1]] = "guesstree/kernels/kernels.bc"
        sources = [f"{self.root}/solver", f"{self.root}/pipeline", os.environ.get("PYTHONPATH")]
        subprocess.run(
            command,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sources))},
            check=True,
        )
        # An LLVM reads the bitcode of older ones, and never that of a newer one.
        build_data["dependencies"].append(f"llvmlite>={major}.{minor}; {_NO_INTEL_MAC}")

    def finalize(self, _kind: str, _build_data: dict[str, Any], _wheel: str) -> None:
        self._scratch.cleanup()
