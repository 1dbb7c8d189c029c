//! What a glTF's URIs may reach.

use serde_json::json;
use surefoot_io::{ReadOptions, read_character, read_terrain};

use crate::sample::{Folder, Gltf, assert_refused};

fn allowing() -> ReadOptions {
    ReadOptions::new().allow_outside_files(true)
}

#[test]
fn a_buffer_outside_the_folder_is_read_only_if_that_is_allowed() {
    let (gltf, folder) = (Gltf::skinned(), Folder::new());
    let outside = folder.write("inner2/outside.bin", &gltf.bin);
    folder.write("inner/sub/empty", "");
    let mut uris = vec![
        "../inner2/outside.bin",
        "%2E%2E%2Finner2%2Foutside.bin",
        "..\\inner2\\outside.bin",
        "sub/../../inner2/outside.bin",
        outside.to_str().unwrap(),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.path("inner/link.bin")).unwrap();
        std::os::unix::fs::symlink(folder.path("inner2"), folder.path("inner/door")).unwrap();
        uris.extend(["link.bin", "door/outside.bin"]);
    }
    for uri in uris {
        let path = folder.write("inner/a.gltf", gltf.text_with_uri(uri));
        assert_refused(read_character(&path), "outside this file's folder, so it is read only if that is allowed");
        assert_refused(read_terrain(&path), "outside this file's folder");
        assert_eq!(allowing().read_character(&path).unwrap().value.body(), gltf.read().unwrap().value.body());
    }
}

#[test]
fn an_image_outside_the_folder_is_embedded_only_if_that_is_allowed() {
    let (mut gltf, folder) = (Gltf::skinned(), Folder::new());
    folder.write("private.png", b"\x89PNG private");
    gltf.json["images"] = json!([{ "uri": "../private.png" }]);
    let path = folder.write("inner/a.glb", gltf.glb());
    let is_embedded = |options: ReadOptions| {
        let out = Gltf::baked(&options.read_character(&path).unwrap().value);
        out.bin.windows(7).any(|bytes| bytes == b"private")
    };
    assert_eq!([is_embedded(ReadOptions::new()), is_embedded(allowing())], [false, true]);
}

#[test]
fn a_url_is_never_followed_and_other_bad_links_are_named() {
    let (gltf, folder) = (Gltf::skinned(), Folder::new());
    let url = format!("file://{}", folder.write("sub/a.bin", &gltf.bin).display());
    let cases = [
        (url.as_str(), "is a URL or a network path, which is never followed"),
        ("absent.bin", "buffers[0]: \"absent.bin\": cannot be read"),
        ("sub", "is not a file"),
        ("data:application/gltf-buffer;base64,@@", "its data URI is not base64"),
        ("data:application/gltf-buffer", "its data URI has no data"),
    ];
    for (uri, cause) in cases {
        assert_refused(allowing().read_character(folder.write("a.gltf", gltf.text_with_uri(uri))), cause);
    }
}

#[test]
fn a_data_uri_may_hold_escaped_bytes_or_an_image() {
    let mut gltf = Gltf::skinned();
    gltf.json["images"] = json!([{ "uri": "data:image/png;base64,iVBORw" }]);
    let escaped: String = gltf.bin.iter().map(|byte| format!("%{byte:02x}")).collect();
    let text = gltf.text_with_uri(&format!("data:application/octet-stream,{escaped}"));
    let model = read_character(Folder::new().write("a.gltf", text)).unwrap().value;
    assert_eq!(model.body(), gltf.read().unwrap().value.body());
    let out = Gltf::baked(&model);
    assert_eq!(out.bytes_of(&out.json["images"][0]["bufferView"]), b"\x89PNG");
}
