FROM python:3.11-slim-bookworm

# For `larkspur backup` and `restore`. Its major version is that of compose.yaml's server.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client-15 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home larkspur

COPY requirements/run.txt /tmp/run.txt
RUN pip install --no-cache-dir --no-deps --require-hashes -r /tmp/run.txt

COPY . /tmp/source
RUN pip install --no-cache-dir --no-deps /tmp/source && rm -r /tmp/source

USER larkspur
WORKDIR /home/larkspur
ENV PYTHONUNBUFFERED=1
EXPOSE 8000
ENTRYPOINT ["larkspur"]
CMD ["web", "--host", "0.0.0.0"]
