"""Runs the current folder's setup.py with a cross compiler: `cross_build PLATFORM FOLDER`.

setup.py alone says what a wheel holds. Only the step that calls the compiler is replaced.
"""

import sys
from pathlib import Path
from typing import Any

from setuptools import Extension

from .compilers import compiler_for
from .tools import OLDEST_PYTHON, run


def main(platform: str, folder: str) -> None:
    from distutils.core import run_setup  # This is setuptools' copy, once that is imported.

    compiler = compiler_for(platform)
    abi = f"cp{OLDEST_PYTHON.replace('.', '')}"
    options = ["--plat-name", platform, "--py-limited-api", abi, "--dist-dir", folder]
    project = run_setup("setup.py", ["bdist_wheel", *options], stop_after="commandline")
    with_cffi: Any = project.get_command_class("build_ext")

    class CrossBuild(with_cffi):  # type: ignore[misc]
        def get_ext_filename(self, name: str) -> str:
            return name.replace(".", "/") + compiler.suffix

        def build_extension(self, extension: Extension) -> None:
            output = Path(self.get_ext_fullpath(extension.name))
            output.parent.mkdir(parents=True, exist_ok=True)
            run(
                *compiler.command,
                *extension.extra_compile_args,
                *(f"-I{include}" for include in extension.include_dirs),
                *map(str, extension.sources),
                *compiler.libraries,
                *("-o", output),
                cwd=Path.cwd(),
            )

    project.cmdclass["build_ext"] = CrossBuild
    project.run_commands()


if __name__ == "__main__":
    main(*sys.argv[1:])
