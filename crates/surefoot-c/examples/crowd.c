// Times one character and a thousand, through surefoot_crowd_update, in the standard axes and in Unity's.
// The skeleton is a pair of legs and 59 more joints, so that there is a person's worth of pose to copy.

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <surefoot.h>

enum { JOINTS = 68, LEG_JOINTS = 9, CROWD = 1000, UPDATES = 200000 };

static void check(SurefootStatus status) {
    if (status == SUREFOOT_STATUS_OK) return;
    fprintf(stderr, "%s\n", surefoot_last_error());
    exit(EXIT_FAILURE);
}

static bool cast_on_floor(void *user, const SurefootProbe *probe, SurefootHit *hit) {
    double distance = -probe->origin[1] / probe->direction[1];
    for (int axis = 0; axis < 3; axis++) hit->point[axis] = probe->origin[axis] + distance * probe->direction[axis];
    hit->normal[1] = 1;
    (void)user;
    return distance >= 0 && distance <= probe->length;
}

static SurefootRig *create_rig(SurefootAxes axes) {
    static const float LEG[4][3] = {{0.1f, 0, 0}, {0, -0.44f, 0.02f}, {0, -0.43f, -0.02f}, {0, -0.06f, 0.13f}};
    int32_t parents[JOINTS];
    SurefootTransform rest[JOINTS];
    for (int joint = 0; joint < JOINTS; joint++) {
        bool starts_chain = joint == 1 || joint == 5 || joint == LEG_JOINTS;
        parents[joint] = starts_chain ? 0 : joint < LEG_JOINTS + 5 ? joint - 1 : LEG_JOINTS + 4;
        rest[joint] = (SurefootTransform){{0, joint == 0 ? 0.95f : 0.12f, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        for (int axis = 0; axis < 3 && joint > 0 && joint < LEG_JOINTS; axis++) {
            rest[joint].translation[axis] = LEG[(joint - 1) % 4][axis] * (axis == 0 && joint > 4 ? -1.0f : 1.0f);
        }
    }
    SurefootRigDef def = {.struct_size = sizeof def, .joint_count = JOINTS, .parents = parents, .rest = rest, .axes = axes};
    SurefootRig *rig;
    check(surefoot_rig_create(&def, &rig));
    return rig;
}

// Gives the microseconds of the processor that one character takes in a frame.
static double walk(SurefootAxes axes, size_t count) {
    static SurefootTransform poses[CROWD][JOINTS];
    static SurefootInput inputs[CROWD];
    static SurefootCrowdMember members[CROWD];
    SurefootRig *rig = create_rig(axes);
    for (size_t each = 0; each < count; each++) {
        SurefootCharacterDef def = {.struct_size = sizeof def, .rig = rig, .seed = each};
        inputs[each] = (SurefootInput){.struct_size = sizeof *inputs, .root = {{(double)each, 0, 0}, {0, 0, 0, 1}}};
        members[each] = (SurefootCrowdMember){.struct_size = sizeof *members, .input = &inputs[each], .pose = poses[each]};
        members[each].joint_count = JOINTS;
        check(surefoot_character_create(&def, &members[each].character));
    }
    SurefootGround ground = {.struct_size = sizeof ground, .cast = cast_on_floor};
    clock_t start = clock();
    for (size_t frame = 0; frame < UPDATES / count; frame++) {
        for (size_t each = 0; each < count; each++) inputs[each].root.position[2] += 1.3 / 60;
        check(surefoot_crowd_update(members, count, 1.0f / 60, &ground));
    }
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    for (size_t each = 0; each < count; each++) surefoot_character_destroy(members[each].character);
    surefoot_rig_destroy(rig);
    return 1e6 * seconds / UPDATES;
}

int main(void) {
    printf("standard axes: %.1f us alone, ", walk(SUREFOOT_AXES_STANDARD, 1));
    printf("%.1f us each of %d\n", walk(SUREFOOT_AXES_STANDARD, CROWD), CROWD);
    printf("Unity's axes: %.1f us alone, ", walk(SUREFOOT_AXES_UNITY, 1));
    printf("%.1f us each of %d\n", walk(SUREFOOT_AXES_UNITY, CROWD), CROWD);
    return EXIT_SUCCESS;
}
