# From the top of the checkout: docker build -f docker/Dockerfile -t gridsolve .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /gridsolve
COPY .ci/packages .ci/
RUN .ci/packages build
COPY . .
RUN make -j"$(nproc)" install DESTDIR=/image LDFLAGS=-s && docker/collect /image

FROM scratch
COPY --from=build /image /
ENV PATH=/usr/local/bin GRIDSOLVE_HOST=0.0.0.0
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=2s CMD ["gridsolve", "health"]
ENTRYPOINT ["gridsolve"]
CMD ["serve"]
