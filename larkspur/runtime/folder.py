"""The data folder: where the embedded servers keep their data, and how to reach them."""

import hashlib
import os
import secrets
import stat
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from larkspur.runtime.errors import CannotRun

DATABASE = "larkspur"


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def chosen(cls) -> "DataFolder":
        shared = Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share")
        path = Path(os.environ.get("LARKSPUR_DATA_DIR") or shared / "larkspur")
        return cls(path.expanduser().resolve())

    @property
    def sockets(self) -> Path:
        """A socket's path is limited to about 100 bytes, so it can't lie in the folder itself."""
        digest = hashlib.sha256(os.fsencode(self.path)).hexdigest()[:16]
        return Path(f"/tmp/larkspur-{os.geteuid()}-{digest}")

    @property
    def database_url(self) -> str:
        return f"postgresql://larkspur@{quote(str(self.sockets), safe='')}/{DATABASE}"

    @property
    def redis_url(self) -> str:
        return f"unix://{self.sockets}/redis.sock"

    def file(self, name: str) -> Path:
        """Return the path of `name` in the folder, with its parents made."""
        path = self.path / name
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(exist_ok=True)
        except OSError as error:
            raise CannotRun(
                f"Can't keep data in {self.path}: {error.strerror}. "
                "Set LARKSPUR_DATA_DIR to a folder that you can write to."
            ) from error
        return path

    def make_sockets(self, owner: int) -> None:
        """Whoever can reach the sockets is trusted, so the folder must be private and ours."""
        self.sockets.mkdir(mode=0o700, exist_ok=True)
        found = self.sockets.lstat()
        if not stat.S_ISDIR(found.st_mode) or found.st_uid not in (owner, os.geteuid()):
            raise CannotRun(f"{self.sockets} belongs to someone else. Remove it and start again.")
        self.sockets.chmod(0o700)
        if owner != os.geteuid():
            os.chown(self.sockets, owner, -1)

    def secret_key(self) -> str:
        path = self.file("secret-key")
        if not path.exists() or not path.read_text():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
