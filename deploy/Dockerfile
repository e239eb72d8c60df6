# From the repository's root: docker build -f deploy/Dockerfile -t antehall .

FROM python:3.11-slim AS build
RUN pip install --no-cache-dir 'uv>=0.13,<0.14'
ENV UV_PROJECT_ENVIRONMENT=/opt/antehall UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies first, so that a change to the code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --extra postgres --no-cache --no-install-project
COPY . .
RUN uv sync --locked --no-dev --extra postgres --no-cache --no-editable

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home antehall && install -d -o antehall /data
COPY --from=build /opt/antehall /opt/antehall
ENV PATH=/opt/antehall/bin:$PATH \
    ANTEHALL_HOST=0.0.0.0 \
    ANTEHALL_PORT=8000 \
    ANTEHALL_METRICS_HOST=0.0.0.0 \
    ANTEHALL_DATA_DIR=/data
# A number, so that Kubernetes can tell that it is not root.
USER 10001
EXPOSE 8000
# Docker may hand the container an http_proxy, which could not reach this address.
HEALTHCHECK --interval=5s --start-period=30s CMD no_proxy='*' python -c \
    "import sys, urllib.request as r; r.urlopen('http://127.0.0.1:%d/readyz' % int(sys.argv[1]))" \
    "$ANTEHALL_PORT"
ENTRYPOINT ["antehall"]
CMD ["serve"]
