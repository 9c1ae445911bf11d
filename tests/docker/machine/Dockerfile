# What the tests use where there is no Docker engine. BASE is a minimal Debian.
ARG BASE

# The root file system of the virtual machine.
FROM ${BASE} AS machine
RUN apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    --no-install-recommends linux-image-cloud-amd64 initramfs-tools zstd docker.io iptables \
    iproute2 kmod containernetworking-plugins && apt-get clean

# Debian's HAProxy and its libraries, to stand in for haproxy:lts.
FROM ${BASE} AS haproxy
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends haproxy
RUN for file in /usr/sbin/haproxy $(ldd /usr/sbin/haproxy | grep -o '/[^ ]*'); do \
    install -D "$file" "/image$file"; done

FROM scratch AS proxy
COPY --from=haproxy /image /
USER 99
CMD ["/usr/sbin/haproxy", "-W", "-db", "-f", "/usr/local/etc/haproxy/haproxy.cfg"]
