// The header in C++, and its promise about threads: characters that share a rig and a ground walk alike on each.

#include <cstring>
#include <string>
#include <thread>
#include <vector>

#include "check.h"

using Pose = std::vector<SurefootTransform>;

static bool level_floor(void *, const SurefootProbe *probe, SurefootHit *hit) {
    const double distance = -probe->origin[1] / probe->direction[1];
    for (int axis = 0; axis < 3; axis++) hit->point[axis] = probe->origin[axis] + probe->direction[axis] * distance;
    hit->normal[1] = 1;
    return distance >= 0 && distance <= probe->length;
}

static void walk(const SurefootRig *rig, const SurefootGround *ground, Pose *pose) {
    EXPECT(std::string(surefoot_last_error()).empty());
    SurefootCharacterDef def = {};
    def.struct_size = sizeof def;
    def.rig = rig;
    SurefootCharacter *character;
    OK(surefoot_character_create(&def, &character));
    SurefootInput input = {};
    input.struct_size = sizeof input;
    for (int frame = 0; frame < 2000; frame++) {
        input.root = {{0, 0, 0.02 * frame}, {0, 0, 0, 1}};
        OK(surefoot_character_update(character, 1.0f / 60, &input, ground, pose->data(), pose->size()));
    }
    surefoot_character_destroy(character);
}

int main() {
    EXPECT(surefoot_abi_version() >= SUREFOOT_ABI_VERSION);
    std::vector<int32_t> parents = {SUREFOOT_NO_JOINT, 0, 1, 2, 3, 0, 5, 6, 7};
    const auto at = [](float x, float y, float z) { return SurefootTransform{{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}}; };
    Pose rest = {at(0, 0.95f, 0)};
    for (float side : {0.1f, -0.1f}) {
        rest.insert(rest.end(), {at(side, 0, 0), at(0, -0.43f, 0.02f), at(0, -0.43f, -0.02f), at(0, -0.07f, 0.14f)});
    }
    SurefootRigDef def = {};
    SurefootRig *rig;
    // This thread's error must not show on the others.
    EXPECT(surefoot_rig_create(&def, &rig) == SUREFOOT_STATUS_BAD_STRUCT_SIZE);
    def.struct_size = sizeof def;
    def.joint_count = rest.size();
    def.parents = parents.data();
    def.rest = rest.data();
    OK(surefoot_rig_create(&def, &rig));

    const SurefootGround ground = {sizeof ground, nullptr, level_floor, nullptr};
    std::vector<Pose> poses(4, rest);
    std::vector<std::thread> threads;
    for (Pose &pose : poses) threads.emplace_back(walk, rig, &ground, &pose);
    for (std::thread &thread : threads) thread.join();
    surefoot_rig_destroy(rig);

    const size_t bytes = rest.size() * sizeof rest[0];
    EXPECT(std::memcmp(poses[0].data(), rest.data(), bytes) != 0);
    for (const Pose &pose : poses) EXPECT(std::memcmp(pose.data(), poses[0].data(), bytes) == 0);
    std::puts("four threads gave the same pose");
}
