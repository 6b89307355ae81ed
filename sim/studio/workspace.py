"""The one folder that the studio may touch."""

import os
from pathlib import Path

from sim.config import ConfigError
from sim.config.errors import shorten
from sim.disk import is_inside
from sim.history.folder_index import FolderIndex
from sim.history.identities import STUDIO_FOLDER


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()

    def index(self) -> FolderIndex:
        return FolderIndex(self.folder)

    def path(self, *parts: str) -> Path:
        """Raises ConfigError if it leads out of the folder, by its spelling or through a link."""
        path = self.folder.joinpath(*parts)
        if "\0" in str(path) or not is_inside(path, self.folder):
            raise ConfigError(f"'{shorten('/'.join(parts), 200)}' leads out of the folder {self.folder.name}.")
        return Path(os.path.normpath(path))

    def own(self, folder: str, name: str = "") -> Path:
        """A file or folder of the studio's own. Nothing is made, so merely looking leaves no trace."""
        if Path(name).name != name:
            raise ConfigError(f"There is no '{shorten(name)}' here.")
        return self.path(STUDIO_FOLDER, folder, name)
