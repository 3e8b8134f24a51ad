ARG BASE=node:22-bookworm-slim

FROM ${BASE} AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm pack && tar -xzf pdf-perceptual-compare-*.tgz

FROM ${BASE} AS pdf
# Without the encoding data and the fonts, Poppler leaves text out. DejaVu and WenQuanYi stand in for other scripts.
RUN apt-get update \
  && apt-get install -y --no-install-recommends \
    poppler-utils poppler-data fontconfig fonts-urw-base35 fonts-dejavu-core fonts-wqy-microhei \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /source/package /opt/pdf-perceptual-compare
RUN ln -s /opt/pdf-perceptual-compare/dist/lib/cli.js /usr/local/bin/pdf-perceptual-compare \
  && install -d -o 1000 -g 1000 /data

# A user given with --user has no home, and fontconfig complains if it has nowhere to keep a cache.
ENV XDG_CACHE_HOME=/tmp
USER 1000:1000
WORKDIR /data
RUN XDG_CACHE_HOME=/data/cache pdf-perceptual-compare doctor && rm -rf /data/cache
ENTRYPOINT ["pdf-perceptual-compare"]
CMD ["--help"]

# With LibreOffice, for the pages of Word files. The fonts have the metrics of those that Word uses most.
FROM pdf AS word
USER root
RUN apt-get update \
  && apt-get install -y --no-install-recommends \
    libreoffice-writer-nogui fonts-liberation fonts-crosextra-carlito fonts-crosextra-caladea \
  && rm -rf /var/lib/apt/lists/*
USER 1000:1000
RUN XDG_CACHE_HOME=/data/cache pdf-perceptual-compare doctor | grep '^ok *LibreOffice' && rm -rf /data/cache

# The last stage is the default target.
FROM pdf
