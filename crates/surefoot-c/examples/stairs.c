// Builds a skeleton, walks it up stairs, and prints where its feet land.
//
//     cc stairs.c $(pkg-config --cflags --libs surefoot) -lm

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <surefoot.h>

enum { JOINTS = 11, STEPS = 8, FRAMES = 300 };
static const double FIRST_RISER = 1.5, TREAD = 0.3, RISE = 0.17, SPEED = 1.0, DT = 1.0 / 60.0;

static const struct {
    const char *name;
    int32_t parent;
    float offset[3];
} BODY[JOINTS] = {
    {"hips", SUREFOOT_NO_JOINT, {0, 0.95f, 0}},
    {"chest", 0, {0, 0.3f, 0}},
    {"head", 1, {0, 0.3f, 0}},
    {"left thigh", 0, {0.1f, -0.02f, 0}},
    {"left shin", 3, {0, -0.43f, 0.02f}},
    {"left foot", 4, {0, -0.42f, -0.02f}},
    {"left toes", 5, {0, -0.06f, 0.13f}},
    {"right thigh", 0, {-0.1f, -0.02f, 0}},
    {"right shin", 7, {0, -0.43f, 0.02f}},
    {"right foot", 8, {0, -0.42f, -0.02f}},
    {"right toes", 9, {0, -0.06f, 0.13f}},
};

static void check(SurefootStatus status) {
    if (status != SUREFOOT_STATUS_OK) {
        fprintf(stderr, "surefoot: %s\n", surefoot_last_error());
        exit(EXIT_FAILURE);
    }
}

static SurefootRig *build_rig(void) {
    const char *names[JOINTS];
    int32_t parents[JOINTS];
    SurefootTransform rest[JOINTS];
    for (int joint = 0; joint < JOINTS; joint++) {
        const float *offset = BODY[joint].offset;
        names[joint] = BODY[joint].name;
        parents[joint] = BODY[joint].parent;
        rest[joint] = (SurefootTransform){{offset[0], offset[1], offset[2]}, {0, 0, 0, 1}, {1, 1, 1}};
    }
    SurefootRigDef def = {
        .struct_size = sizeof def, .joint_count = JOINTS, .parents = parents, .rest = rest, .names = names};
    SurefootRig *rig;
    check(surefoot_rig_create(&def, &rig));
    return rig;
}

static double height_at(double z) {
    return RISE * fmax(0, fmin(STEPS, floor((z - FIRST_RISER) / TREAD) + 1));
}

// A game would call its physics engine here. These stairs are treads and risers, endless from side to side.
static bool cast(void *user, const SurefootProbe *probe, SurefootHit *hit) {
    const double *from = probe->origin;
    const float *way = probe->direction;
    double nearest = probe->length;
    int facing = 0;
    (void)user;
    for (int step = 0; step <= STEPS; step++) {
        double top = step * RISE, riser = FIRST_RISER + (step - 1) * TREAD;
        double to_tread = way[1] < 0 ? (top - from[1]) / way[1] : -1;
        double to_riser = way[2] > 0 && step > 0 ? (riser - from[2]) / way[2] : -1;
        if (to_tread >= 0 && to_tread <= nearest && height_at(from[2] + way[2] * to_tread) == top) {
            nearest = to_tread, facing = 1;
        }
        if (to_riser >= 0 && to_riser <= nearest && fabs(from[1] + way[1] * to_riser - top + RISE / 2) <= RISE / 2) {
            nearest = to_riser, facing = 2;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        hit->point[axis] = from[axis] + way[axis] * nearest;
        hit->normal[axis] = axis != facing ? 0.0f : axis == 1 ? 1.0f : -1.0f;
    }
    return facing != 0;
}

// How far under the stairs a point of a joint is.
static double depth_of(const float point[3], const float matrix[16], const SurefootWorldTransform *root) {
    double world[3];
    for (int axis = 0; axis < 3; axis++) {
        world[axis] = root->position[axis] + matrix[axis] * point[0] + matrix[4 + axis] * point[1] +
                      matrix[8 + axis] * point[2] + matrix[12 + axis];
    }
    return height_at(world[2]) - world[1];
}

int main(void) {
    SurefootRig *rig = build_rig();
    SurefootLeg legs[2];
    size_t leg_count;
    check(surefoot_rig_legs(rig, legs, sizeof *legs, 2, &leg_count));

    SurefootCharacterDef def = {.struct_size = sizeof def, .rig = rig};
    SurefootCharacter *hero;
    check(surefoot_character_create(&def, &hero));
    surefoot_rig_destroy(rig);

    const SurefootGround ground = {.struct_size = sizeof ground, .cast = cast};
    double deepest = 0, highest = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        // The root comes from your controller. This one glides up the stairs as if they were a ramp.
        double z = SPEED * DT * frame, y = RISE * fmax(0, fmin(STEPS, (z - FIRST_RISER) / TREAD + 0.5));
        SurefootInput input = {.struct_size = sizeof input, .root = {{0, y, z}, {0, 0, 0, 1}}};
        SurefootTransform pose[JOINTS];
        check(surefoot_character_update(hero, (float)DT, &input, &ground, pose, JOINTS));

        SurefootFootstep steps[8];
        size_t step_count;
        check(surefoot_character_footsteps(hero, steps, sizeof *steps, 8, &step_count));
        for (const SurefootFootstep *step = steps; step < steps + step_count; step++) {
            if (step->kind == SUREFOOT_FOOTSTEP_KIND_TOUCHDOWN) {
                const char *foot = BODY[legs[step->leg].foot].name;
                printf("%4.2f s  %-10s lands %.2f m along, %.2f m up\n", DT * frame, foot, step->position[2],
                       step->position[1]);
                highest = fmax(highest, step->position[1]);
            }
        }

        // Draw `pose` or these matrices. Here they only say how deep a heel goes.
        float matrices[JOINTS][16];
        check(surefoot_character_model_matrices(hero, matrices[0], JOINTS));
        for (const SurefootLeg *leg = legs; leg < legs + leg_count; leg++) {
            deepest = fmax(deepest, depth_of(leg->heel, matrices[leg->foot], &input.root));
        }
    }
    surefoot_character_destroy(hero);

    printf("It climbed %.2f m, and no heel sank more than %.2f cm.\n", highest, 100 * deepest);
    return fabs(highest - STEPS * RISE) < 0.01 && deepest < 0.01 ? EXIT_SUCCESS : EXIT_FAILURE;
}
