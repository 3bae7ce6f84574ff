# The jar runs on every processor, so an image for another one needs no emulated build.
FROM --platform=$BUILDPLATFORM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY pom.xml ./
COPY conf conf
COPY webroot webroot
COPY src/main src/main
RUN --mount=type=cache,target=/root/.m2 mvn --batch-mode --quiet -Dmaven.test.skip package

# Not Alpine: the embedded PostgreSQL needs glibc.
FROM debian:trixie-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        curl libheif-examples libheif-plugin-libde265 openjdk-21-jre-headless tini \
    && rm -rf /var/lib/apt/lists/*

# PostgreSQL refuses root, and any user that has no entry in /etc/passwd.
RUN groupadd --gid 10001 kindling \
    && useradd --uid 10001 --gid 10001 --home-dir /var/lib/kindling --shell /usr/sbin/nologin kindling \
    && install --directory --owner kindling --group kindling /var/lib/kindling

WORKDIR /opt/kindling
COPY LICENSE ./
COPY --from=build /source/target/kindling.jar ./

# Half of the memory is left for socket buffers, libheif and the embedded PostgreSQL.
# The data lies below the mount point, because Kindling must own its directory to make it private.
ENV JDK_JAVA_OPTIONS=-XX:MaxRAMPercentage=50 \
    LANG=C.UTF-8 \
    KINDLING_DATA_DIR=/var/lib/kindling/data \
    KINDLING_SERVER_HOST=0.0.0.0

USER 10001:10001
VOLUME /var/lib/kindling
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5m \
    CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8080/health/ready"]

# tini passes signals on, and reaps the embedded PostgreSQL, which is not the JVM's child.
ENTRYPOINT ["tini", "--", "java", "-jar", "kindling.jar"]
CMD ["serve"]
