"""Other people's programs, which the slower tests run, and certificates for those that use TLS."""

import os
import shutil

import pytest
import trustme


def missing(reason):
    """Skips the test, but in CI, where a test that does not run has failed."""
    (pytest.fail if os.environ.get("REQUIRE_PROGRAMS") else pytest.skip)(reason)


def require(program, package):
    found = shutil.which(program) or shutil.which(program, path="/usr/sbin")
    return found or missing(f"{program} is missing. On Debian: apt install {package}")


def issue_certificate(folder, name="127.0.0.1"):
    """Gives the files of a new authority, and of a server's certificate with its key."""
    authority, files = trustme.CA(), (folder / "authority.pem", folder / "server.pem")
    authority.cert_pem.write_to_path(files[0])
    authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(files[1])
    return files
