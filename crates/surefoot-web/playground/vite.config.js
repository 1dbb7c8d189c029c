// A relative base lets the built page be served from any folder.
export default { base: "./", build: { chunkSizeWarningLimit: 1000 } };
