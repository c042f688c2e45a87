# From the project's root; docs/docker.md has more:
#
#   docker build -t tendril -f docker/Dockerfile .
#   docker run --rm -p 8080:8080 tendril                   # serves the gallery
#   docker run --rm -v "$PWD:/project" tendril test        # runs your golden tests

ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /tendril
# A layer of their own, so that a change to the source does not install the packages again.
COPY scripts/packages.sh scripts/
COPY scripts/packages/build.txt scripts/packages/package.txt scripts/packages/
RUN bash -euc 'source scripts/packages.sh; need_packages build package'
COPY . .
RUN ./dev package

FROM ${BASE}
COPY --from=build /tendril/build/release/packages/tendril_*.deb /tmp/tendril.deb
# HarfBuzz brings GLib, and loads a third of it. Of the documents, the licences stay.
RUN apt-get update -qq \
 && apt-get install -qq -y --no-install-recommends /tmp/tendril.deb \
      -o DPkg::Options::='--path-exclude=/usr/share/doc/*' \
      -o DPkg::Options::='--path-include=/usr/share/doc/*/copyright' \
 && rm -rf /usr/lib/*/glib-2.0 /usr/lib/*/libgio-* /usr/lib/*/libgobject-* \
 && apt-get clean \
 && rm -rf /tmp/tendril.deb /var/lib/apt/lists/* /var/lib/dpkg/*-old /var/cache/debconf/*-old \
 && mkdir -m 1777 /state
ENV TENDRIL_HOST=0.0.0.0
# Where `serve` keeps its token and unsaved edits, for any user.
ENV XDG_STATE_HOME=/state
WORKDIR /project
EXPOSE 8080
# The image has no curl, but bash can open a socket.
HEALTHCHECK --interval=10s --timeout=3s CMD ["bash", "-c", \
  "exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /healthz HTTP/1.0\\r\\n\\r\\n' >&3 && grep -q '^HTTP.* 200' <&3"]
ENTRYPOINT ["tendril"]
CMD ["serve"]
