"""Exim on loopback. It has no routers and only queues, so nothing that it takes goes anywhere."""

import os
import pwd
import re
import secrets
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote

from larkspur.runtime.children import signal_when_orphaned, wait_until
from tests.support.commands import free_port
from tests.support.mail import parsed
from tests.support.programs import issue_certificate, require

SLOW_SECONDS = 22
CONFIGURATION = """
exim_user = {uid}
exim_group = {gid}
primary_hostname = mail.test
spool_directory = {folder}/spool
log_file_path = {folder}/%s.log
log_selector = +received_recipients
keep_environment =
local_interfaces = 127.0.0.1.{starttls_port} : 127.0.0.1.{tls_port}
tls_on_connect_ports = {tls_port}
tls_certificate = {certificate}
queue_only
message_size_limit = 100K
acl_smtp_rcpt = recipient
acl_smtp_data = message

begin acl
recipient:
  require authenticated = *
  deny    local_parts = gone
          message = No such mailbox
  defer   local_parts = greylisted
          !condition = ${{if exists{{{folder}/known}}}}
          message = Greylisted, come back later
  accept
message:
  require verify = header_syntax
  warn    condition = ${{if match{{$recipients}}{{^slow@}}}}
          delay = {slow_seconds}s
  accept

begin authenticators
plain:
  driver = plaintext
  public_name = PLAIN
  server_prompts = :
  server_advertise_condition = ${{if def:tls_in_cipher}}
  server_condition = ${{if eq{{$auth2 $auth3}}{{larkspur {password}}}}}
"""


class Exim:
    def __init__(self, certified_as="127.0.0.1"):
        program = require("exim4", "exim4-daemon-light")
        account = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")
        uid, gid = account.pw_uid, account.pw_gid
        self.account = {} if os.getuid() else {"user": uid, "group": gid, "extra_groups": []}
        self.folder = Path(tempfile.mkdtemp(prefix="larkspur-exim-"))
        self.authority, certificate = issue_certificate(self.folder, certified_as)
        self.password = f"{secrets.token_hex(8)}@/+%"
        self.ports = {"smtps": free_port(), "smtp+tls": free_port()}
        (file := self.folder / "exim.conf").write_text(
            CONFIGURATION.format(
                uid=uid,
                gid=gid,
                folder=self.folder,
                certificate=certificate,
                password=self.password,
                tls_port=self.ports["smtps"],
                starttls_port=self.ports["smtp+tls"],
                slow_seconds=SLOW_SECONDS,
            )
        )
        for path in (self.folder, certificate, file):
            os.chown(path, uid, gid)
        self.command = [program, "-C", file]

    def __enter__(self):
        with (self.folder / "main.log").open("a") as log:
            os.fchown(log.fileno(), self.folder.stat().st_uid, -1)
            self.process = subprocess.Popen(
                [*self.command, "-bdf"],
                stderr=log,
                cwd="/",
                start_new_session=True,
                preexec_fn=signal_when_orphaned(signal.SIGKILL),
                **self.account,
            )
        wait_until(lambda: "listening for" in self.log or self.process.poll() is not None, 60)
        assert "listening for" in self.log, self.log
        return self

    def __exit__(self, *_):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        shutil.rmtree(self.folder)

    @property
    def log(self):
        return (self.folder / "main.log").read_text()

    def url(self, scheme="smtps", password=None):
        secret = quote(password or self.password, safe="")
        return f"{scheme}://larkspur:{secret}@127.0.0.1:{self.ports[scheme]}"

    def stop_greylisting(self):
        (self.folder / "known").touch()

    def recipients(self):
        return re.findall(r" <= .* for (\S+)$", self.log, re.MULTILINE)

    def messages(self):
        queued = [file.name.removesuffix("-H") for file in self.folder.glob("spool/input/*-H")]
        shown = ([*self.command, "-Mvc", name] for name in queued)
        return [parsed(subprocess.check_output(show, cwd="/", **self.account)) for show in shown]
