FROM node:22-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
# Packing builds Toolroom and keeps only the files that it ships.
RUN npm pack && tar -xzf toolroom-*.tgz && npm prune --omit=dev --ignore-scripts && mv node_modules package/

FROM node:22-slim
COPY --from=build /app/package /app
RUN chmod +x /app/dist/cli.js && ln -s /app/dist/cli.js /usr/local/bin/toolroom

# Only scratch files and the error log go there, so any user may run it and nothing needs a volume.
ENV NODE_ENV=production TOOLROOM_HOME=/tmp/toolroom
# www-data, who owns the shop's files.
USER 33:33
WORKDIR /store
EXPOSE 8640
ENTRYPOINT ["toolroom"]
CMD ["serve", "--host", "0.0.0.0", "--proxy", "http://localhost:8640"]
