"""Builds a wheel's compiled parts with the project's own configure and make, in a copy of the tree.

CONFIGURE_FLAGS is passed to configure, as the top Makefile passes it.
"""

from __future__ import annotations

import os
import runpy
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WINDOWS = sys.platform == "win32"
SOURCES = "bindings build-aux docs examples include lib m4 pkgconfig tests tools training".split()
# Pictures are made where cairo and Pango are installed. auditwheel counts on a system's Expat,
# which a bare one lacks, so its archive is linked in if a shared object can hold it.
CONFIGURE = """
pkg-config --exists pangocairo || pictures=--without-pictures
if ${CC:-cc} -shared -o trial.so -Wl,-u,XML_Parse -l:libexpat.a 2>/dev/null; then
    export EXPAT_LIBS=-l:libexpat.a
fi
../../configure --disable-shared $pictures """


def shell(command: str, folder: Path) -> None:
    if subprocess.run(["sh", "-ec", command], cwd=folder).returncode:
        sys.exit("speechstruct could not be built, as the lines above say. `make deps`, in its "
                 "sources, installs the tools and libraries that it needs.")


def python_flags() -> str:
    if WINDOWS:
        link = f"-L{shlex.quote(Path(sys.base_prefix).as_posix())} -lpython3"
    elif sys.platform == "darwin":
        link = "-undefined dynamic_lookup"
    else:
        link = "-Wl,--exclude-libs,ALL"
    include = "-isystem " + shlex.quote(Path(sysconfig.get_path("include")).as_posix())
    return shlex.join([f"PYTHON_CPPFLAGS={include}", f"PYTHON_LDFLAGS={link}"])


def compile_in(copy: Path) -> Path:
    """Gives the build folder."""
    build = copy / "build" / "wheel"
    build.mkdir(parents=True)
    shell("autoreconf --install", copy)
    shell(CONFIGURE + os.environ.get("CONFIGURE_FLAGS", ""), build)
    jobs = os.environ.get("JOBS") or os.cpu_count() or 1
    shell(f"make -j{jobs} python-parts {python_flags()}", build)
    return build


class Hook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            sys.exit("speechstruct is compiled, so it cannot be installed as editable; drop -e")
        root = Path(self.root)
        self.scratch = tempfile.TemporaryDirectory(prefix="speechstruct-")
        copy = Path(self.scratch.name)
        products = shutil.ignore_patterns("*.o", "*.lo", "*.la", "*.inc", ".libs", ".deps")
        for name in SOURCES:
            if (root / name).is_dir():
                shutil.copytree(root / name, copy / name, ignore=products)
        for name in "configure.ac", "Makefile.am":
            shutil.copy(root / name, copy)
        build = compile_in(copy)

        write_jobs = runpy.run_path(str(root / "bindings/python/write_jobs.py"))["module"]
        listing = (build / "bindings/jobs.tsv").read_text(encoding="utf-8")
        (build / "_jobs.py").write_text(write_jobs(listing), encoding="utf-8")
        module = "_native.pyd" if WINDOWS else "_native.abi3.so"
        parts = {build / "_jobs.py": "speechstruct/_jobs.py",
                 build / "bindings/python/native.module": f"speechstruct/{module}"}
        for program in "speechstruct", "speechstruct-draw", "speechstruct.exe":
            if (build / program).is_file():
                parts[build / program] = f"speechstruct_command/{program}"
        build_data["force_include"].update({str(path): name for path, name in parts.items()})
        build_data["pure_python"] = False
        platform = self.build_config.builder.get_best_matching_tag().rsplit("-", 1)[1]
        build_data["tag"] = f"cp39-abi3-{platform}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
