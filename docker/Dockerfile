# From the repository's root: docker build -f docker/Dockerfile -t errand .
# With --target browser it builds the always-on browser instead.

FROM --platform=$BUILDPLATFORM golang:1.26 AS build
ARG TARGETARCH
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN go run ./cmd/release -targets "linux/$TARGETARCH" -out /release \
 && mkdir -p /image/opt/errand /image/data /image/tmp /image/etc/ssl/certs \
 && tar -xzf /release/errand_*.tar.gz --strip-components=1 -C /image/opt/errand \
 && cp /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/

FROM debian:bookworm-slim AS browser
# Docker's default profile forbids the namespaces of Chromium's sandbox, so the container is the only one.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates chromium fonts-liberation fonts-noto-cjk novnc x11vnc xvfb \
 && rm -rf /var/lib/apt/lists/* \
 && echo 'export CHROMIUM_FLAGS="$CHROMIUM_FLAGS --no-sandbox --window-position=0,0 --window-size=1280,900"' >/etc/chromium.d/errand \
 && useradd --uid 65532 --create-home --home-dir /data errand
COPY --from=build /image/opt/errand /opt/errand
COPY docker/browser /opt/errand/browser
ENV PATH=/opt/errand:$PATH ERRAND_DATA_DIR=/data
USER 65532
VOLUME /data
EXPOSE 6080
ENTRYPOINT ["/opt/errand/browser"]

FROM scratch AS hub
COPY --from=build /image/etc /etc
COPY --from=build /image/opt /opt
COPY --from=build --chown=65532:65532 /image/data /data
COPY --from=build --chown=65532:65532 /image/tmp /tmp
ENV PATH=/opt/errand ERRAND_DATA_DIR=/data ERRAND_LISTEN=0.0.0.0:7717 ERRAND_PUBLIC_URL=http://localhost:7717
USER 65532:65532
VOLUME /data
EXPOSE 7717
HEALTHCHECK --interval=10s --start-period=10s CMD ["errand", "health"]
ENTRYPOINT ["errand"]
CMD ["serve"]
