FROM python:3.11-slim-trixie

# For `larkspur backup` and `restore`. These serve PostgreSQL 15 to 17, and read backups of any.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home larkspur \
    && install -d -o larkspur -g larkspur -m 700 /backups

COPY requirements/run.txt requirements/kafka.txt /tmp/
RUN pip install --no-cache-dir --no-deps --require-hashes -r /tmp/run.txt -r /tmp/kafka.txt

COPY . /tmp/source
RUN pip install --no-cache-dir --no-deps /tmp/source && rm -r /tmp/source

USER larkspur
# `larkspur backup NAME` writes here, where compose.yaml mounts a volume.
WORKDIR /backups
ENV PYTHONUNBUFFERED=1
EXPOSE 8000
ENTRYPOINT ["larkspur"]
CMD ["web", "--host", "0.0.0.0"]
