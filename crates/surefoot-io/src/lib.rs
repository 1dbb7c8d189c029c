//! Reads characters, terrain, routes and settings for surefoot, and writes GLB.
