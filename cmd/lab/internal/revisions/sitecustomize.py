"""Makes Python import from a copy whatever it would import from the work tree, as after `pip install -e`."""

import os
import sys

TYPE_CHECKING = False  # importing typing would slow down every start
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec

    from _typeshed.importlib import MetaPathFinderProtocol

HERE = os.path.dirname(__file__)
with open(os.path.join(HERE, "folders"), "rb") as file:
    WORK_TREE, COPY = os.fsdecode(file.read()).split("\0")


def moved(path: str) -> str:
    """Return the place in the copy of a path in the work tree, and any other path as it is."""
    real = os.path.realpath(path) + os.sep
    if real.startswith(WORK_TREE + os.sep) and not real.startswith(os.path.dirname(HERE) + os.sep):
        return COPY + real[len(WORK_TREE) : -1]
    return path


class MovedFinder:
    """Stands in for the finder of an editable package."""

    def __init__(self, finder: "MetaPathFinderProtocol") -> None:
        self.finder = finder

    def __getattr__(self, name: str) -> object:
        return getattr(self.finder, name)

    def find_spec(self, name: str, path: "list[str] | None" = None, target: None = None) -> "ModuleSpec | None":
        spec = self.finder.find_spec(name, path, target)
        if spec is None or spec.origin is None or moved(spec.origin) == spec.origin:
            return spec
        from importlib.util import spec_from_file_location

        return spec_from_file_location(name, moved(spec.origin))


sys.path[:] = [moved(path) for path in sys.path if path != HERE]
for i, finder in enumerate(sys.meta_path):
    if "editable" in getattr(finder, "__module__", ""):
        sys.meta_path[i] = MovedFinder(finder)  # type: ignore[call-overload]

# This file has taken the place of any that the system or the user has.
this = sys.modules.pop(__name__)
try:
    __import__(__name__)
except ImportError:
    sys.modules[__name__] = this
