# The ddz image. From the top of the checkout: docker build -f deploy/Dockerfile -t ddz .
ARG RUST_IMAGE=rust:1.95-slim-trixie
ARG RUNTIME_IMAGE=gcr.io/distroless/cc-debian13:nonroot

# The workspace with its code taken out. It changes only when a manifest does.
FROM ${RUST_IMAGE} AS skeleton
COPY . /src
WORKDIR /src
RUN find . -type f ! -name 'Cargo.*' ! -name lib.rs ! -name main.rs ! -name build.rs \
      ! -path '*/benches/*.rs' ! -path '*/examples/*.rs' ! -path '*/bin/*.rs' -delete \
 && find . -type d -empty -delete \
 && find . -name '*.rs' -exec sh -c 'for file; do echo "#![allow(warnings)] fn main() { }" >"$file"; done' - {} +

FROM ${RUST_IMAGE} AS build
ARG PROFILE=release
ENV CARGO_TARGET_DIR=/target
WORKDIR /src
# This layer holds the dependencies, and stays cached while only our own code changes.
COPY --from=skeleton /src .
RUN cargo build --locked --profile "$PROFILE" --bin ddz && rm /target/*/ddz
COPY . .
# COPY keeps the files' times, so the empty crates above would look newer.
RUN find . -name '*.rs' -exec touch {} + \
 && cargo build --locked --profile "$PROFILE" --bin ddz \
 && cp /target/*/ddz /ddz

FROM ${RUNTIME_IMAGE}
COPY --from=build /ddz /usr/local/bin/ddz
USER 65532:65532
ENV DDZ_LISTEN=0.0.0.0:50051 DDZ_INTERNAL_LISTEN=0.0.0.0:50061
EXPOSE 50051 50061
HEALTHCHECK --interval=10s --timeout=10s --start-period=2m CMD ["ddz", "health"]
ENTRYPOINT ["ddz"]
CMD ["serve"]
