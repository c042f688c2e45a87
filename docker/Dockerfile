# From the project's root:
#
#   docker build -t tendril -f docker/Dockerfile .
#   docker run --rm -p 8080:8080 tendril                               # serves the gallery
#   docker run --rm -u "$(id -u)" -v "$PWD:/project" tendril test      # runs your golden tests

ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /tendril
# A layer of their own, so that a change to the source does not install the packages again.
COPY scripts/packages.sh scripts/
COPY scripts/packages/build.txt scripts/packages/
RUN bash -euc 'source scripts/packages.sh; need_packages build; need_box2d'
COPY . .
RUN ./dev build && strip build/release/tendril

FROM ${BASE}
RUN apt-get update -qq \
 && apt-get install -qq -y --no-install-recommends \
      libdeflate0 libfmt9 libfreetype6 libhwy1 libjpeg62-turbo libpng16-16 libpolyclipping22 \
      libxxhash0 libyaml-cpp0.7 \
 && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb
COPY --from=build /tendril/build/release/tendril /usr/local/bin/
ENV TENDRIL_HOST=0.0.0.0
WORKDIR /project
EXPOSE 8080
ENTRYPOINT ["tendril"]
CMD ["serve"]
