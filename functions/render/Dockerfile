# Built from the repository's root: docker build -f functions/render/Dockerfile .
ARG BASE=public.ecr.aws/docker/library/debian:trixie-slim
FROM ${BASE}

RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        ca-certificates chromium-headless-shell fonts-liberation python3 python3-venv \
    && rm -rf /var/lib/apt/lists/*

COPY requirements/render.txt /opt/requirements.txt
RUN python3 -m venv /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir --no-deps -r /opt/requirements.txt

WORKDIR /var/task
COPY layers/engine/pagefacts pagefacts
COPY functions/render/handler.py .
# Lambda's root is read-only and its user is not ours to choose, so all is compiled now and readable by anyone.
RUN /opt/venv/bin/python -m compileall -q . && chmod -R a+rX .

# The handler empties PAGEFACTS_SCRATCH after each render. Python must load nothing from there.
ENV HOME=/tmp LANG=C.UTF-8 PAGEFACTS_SCRATCH=/tmp PYTHONNOUSERSITE=1
USER nobody
ENTRYPOINT ["/opt/venv/bin/python", "-m", "awslambdaric"]
CMD ["handler.handler"]
