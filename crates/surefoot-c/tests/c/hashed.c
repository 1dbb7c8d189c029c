// Builds the hashed scene from what write_scene.rs gives on stdin, walks it, and expects the hash that Rust got.

#include <inttypes.h>
#include <string.h>

#include "check.h"

enum { MEMBERS = 5, MOST = 1024, FRAME_NUMBERS = 9 };

// The next array, or NULL if it is empty. It lasts until the program ends.
static void *take(size_t item_size, size_t *count) {
    uint64_t size;
    EXPECT(fread(&size, sizeof size, 1, stdin) == 1);
    void *items = size ? malloc(size) : NULL;
    EXPECT(size == 0 || fread(items, size, 1, stdin) == 1);
    if (count) *count = size / item_size;
    return items;
}

static uint32_t take_count(void) {
    uint32_t count = *(uint32_t *)take(1, NULL);
    EXPECT(count <= MOST);
    return count;
}

static SurefootRig *take_rig(void) {
    static const char *names[MOST];
    static SurefootMesh meshes[MOST];
    SurefootRigDef def = {.struct_size = sizeof def, .names = names, .meshes = meshes};
    def.parents = take(sizeof(int32_t), &def.joint_count);
    def.rest = take(1, NULL);
    for (size_t joint = 0; joint < def.joint_count; joint++) names[joint] = take(1, NULL);
    def.mesh_count = take_count();
    for (SurefootMesh *mesh = meshes; mesh < meshes + def.mesh_count; mesh++) {
        mesh->struct_size = sizeof *mesh;
        mesh->positions = take(3 * sizeof(float), &mesh->vertex_count);
        mesh->joints = take(sizeof(uint32_t), &mesh->joint_count);
        mesh->influences = take(1, NULL);
        mesh->weights = take(1, NULL);
        mesh->inverse_binds = take(1, NULL);
    }
    SurefootRig *rig;
    OK(surefoot_rig_create(&def, &rig));
    return rig;
}

static SurefootClip *take_clip(const SurefootRig *rig) {
    static SurefootTrack tracks[MOST];
    SurefootClipDef def = {.struct_size = sizeof def, .rig = rig, .tracks = tracks};
    def.name = take(1, NULL);
    def.track_count = take_count();
    for (SurefootTrack *track = tracks; track < tracks + def.track_count; track++) {
        const uint32_t *target = take(1, NULL);
        *track = (SurefootTrack){.struct_size = sizeof *track, .joint = target[0], .property = target[1]};
        track->times = take(sizeof(float), &track->key_count);
        track->values = take(1, NULL);
    }
    SurefootClip *clip;
    OK(surefoot_clip_create(&def, &clip));
    return clip;
}

// FNV-1a over a number's bits, lowest first. Both zeros are the same.
static void add(uint64_t *hash, double number) {
    uint64_t bits = 0;
    if (number != 0) memcpy(&bits, &number, sizeof bits);
    for (int shift = 0; shift < 64; shift += 8) *hash = (*hash ^ (bits >> shift & 0xff)) * UINT64_C(0x100000001b3);
}

static void walk(SurefootCharacter *member, size_t joints, float dt, const double *frame, const SurefootGround *ground,
                 uint64_t *hash) {
    static SurefootTransform pose[MOST];
    static float matrices[16 * MOST];
    SurefootFootstep steps[32];
    size_t step_count;
    SurefootInput input = {.struct_size = sizeof input, .scale = (float)frame[7], .sprint = frame[8] != 0};
    for (int axis = 0; axis < 3; axis++) input.root.position[axis] = frame[axis];
    for (int axis = 0; axis < 4; axis++) input.root.rotation[axis] = (float)frame[3 + axis];

    OK(surefoot_character_update(member, dt, &input, ground, pose, MOST));
    OK(surefoot_character_model_matrices(member, matrices, MOST));
    OK(surefoot_character_footsteps(member, steps, sizeof *steps, 32, &step_count));
    for (size_t index = 0; index < 16 * joints; index++) add(hash, matrices[index]);
    for (size_t index = 0; index < 3 * step_count; index++) add(hash, steps[index / 3].position[index % 3]);
}

int main(void) {
    const uint64_t expected = *(uint64_t *)take(1, NULL);
    const float dt = *(float *)take(1, NULL);
    size_t point_count, triangle_count, frame_count = 0;
    const double *points = take(3 * sizeof(double), &point_count);
    const uint32_t *triangles = take(3 * sizeof(uint32_t), &triangle_count);
    SurefootTriangleMesh *mesh;
    OK(surefoot_triangle_mesh_create(points, point_count, triangles, triangle_count, &mesh));
    const SurefootGround ground = {.struct_size = sizeof ground, .user = mesh, .cast = surefoot_triangle_mesh_cast};

    SurefootRig *person = take_rig(), *dog = take_rig(), *spider = take_rig();
    SurefootClip *clips[MOST];
    const uint32_t clip_count = take_count();
    for (uint32_t clip = 0; clip < clip_count; clip++) clips[clip] = take_clip(person);
    SurefootGraph *graph;
    OK(surefoot_graph_create(person, clips, clip_count, NULL, &graph));

    const SurefootCharacterDef defs[MEMBERS] = {
        {.struct_size = sizeof *defs, .rig = person},
        {.struct_size = sizeof *defs, .rig = person, .graph = graph},
        {.struct_size = sizeof *defs, .rig = person, .graph = graph, .seed = 1},
        {.struct_size = sizeof *defs, .rig = dog},
        {.struct_size = sizeof *defs, .rig = spider},
    };
    SurefootCharacter *members[MEMBERS];
    SurefootAnatomy bodies[MEMBERS];
    const double *frames[MEMBERS];
    for (int member = 0; member < MEMBERS; member++) {
        OK(surefoot_character_create(&defs[member], &members[member]));
        OK(surefoot_rig_anatomy(defs[member].rig, &bodies[member], sizeof *bodies));
        frames[member] = take(FRAME_NUMBERS * sizeof(double), &frame_count);
    }
    const SurefootDetail distant = {.struct_size = sizeof distant, .rate = 15, .basic_feet = true};
    OK(surefoot_character_set_detail(members[2], &distant));

    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t frame = 0; frame < frame_count; frame++) {
        for (int member = 0; member < MEMBERS; member++) {
            walk(members[member], bodies[member].joint_count, dt, frames[member] + FRAME_NUMBERS * frame, &ground, &hash);
        }
    }
    printf("%zu frames: %016" PRIx64 " through C, %016" PRIx64 " in Rust\n", frame_count, hash, expected);
    EXPECT(frame_count > 0 && hash == expected);
    return EXIT_SUCCESS;
}
