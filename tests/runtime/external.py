"""Servers as an operator is given them: over TCP, behind passwords, and with no superuser."""

import secrets
from urllib.parse import quote

import psycopg
from psycopg import sql

from larkspur.runtime.servers import Postgres, Redis
from tests.support.commands import free_port
from tests.support.programs import issue_certificate

PASSWORD = f"{secrets.token_hex(8)}@/#% +"


class ExternalPostgres(Postgres):
    def __init__(self, folder):
        super().__init__(folder, durable=False)
        self.port = free_port()

    def connect(self):
        url = self.folder.database_url
        return psycopg.connect(url, port=self.port, dbname="postgres", autocommit=True)

    def new_database(self, name):
        """Empty, and owned by an ordinary role of the same name. Gives its URL."""
        with self.connect() as server:
            server.execute(sql.SQL(f"CREATE ROLE {name} LOGIN PASSWORD {{}}").format(PASSWORD))
            server.execute(f"CREATE DATABASE {name} OWNER {name}")
        return f"postgresql://{name}:{quote(PASSWORD, safe='')}@127.0.0.1:{self.port}/{name}"

    def _spawn(self, log, pid_file):
        rules = "local all larkspur trust\nhost sameuser all 127.0.0.1/32 scram-sha-256\n"
        self.folder.file("postgres/pg_hba.conf").write_text(rules)
        self.command = [*self.command, "-h", "127.0.0.1", "-p", str(self.port)]
        return super()._spawn(log, pid_file)


class ExternalRedis(Redis):
    def __init__(self, folder):
        super().__init__(folder)
        self.port = free_port()
        self.url = f"redis://:{quote(PASSWORD, safe='')}@127.0.0.1:{self.port}/3"

    def _spawn(self, log, pid_file):
        reach = ["--bind", "127.0.0.1", "--port", str(self.port), "--requirepass", PASSWORD]
        self.command = [*self.command, *reach]
        return super()._spawn(log, pid_file)


class TlsRedis(ExternalRedis):
    def __init__(self, folder, certified_as="127.0.0.1"):
        super().__init__(folder)
        self.url = self.url.replace("redis://", "rediss://")
        self.authority, self.certificate = issue_certificate(folder.file("."), certified_as)

    def _spawn(self, log, pid_file):
        reach = ["--bind", "127.0.0.1", "--tls-port", str(self.port), "--requirepass", PASSWORD]
        files = ["--tls-cert-file", self.certificate, "--tls-key-file", self.certificate]
        self.command = [*self.command, *reach, *files, "--tls-auth-clients", "no"]
        return Redis._spawn(self, log, pid_file)
