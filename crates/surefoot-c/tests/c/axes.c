// Engines with other axes and units climb the same stairs with the code in the manual, and must take the same steps. All
// is measured in the engine's own space, from the local transforms.

#include <math.h>

#include "check.h"
#include "manual.h"

enum { JOINTS = 9, LEFT_FOOT = 3, STEPS = 6, FRAMES = 240 };
static const double FIRST_RISER = 1.2, TREAD = 0.35, RISE = 0.16, HEADING = 0.6;
static const int32_t PARENTS[JOINTS] = {SUREFOOT_NO_JOINT, 0, 1, 2, 3, 0, 5, 6, 7};
// To the left, up and forward. The joints have no names, so only their places tell left from right.
static const double OFFSETS[JOINTS][3] = {
    {0, 0.95, 0},
    {0.1, 0, 0}, {0, -0.44, 0.02}, {0, -0.43, -0.02}, {0, -0.06, 0.13},
    {-0.1, 0, 0}, {0, -0.44, 0.02}, {0, -0.43, -0.02}, {0, -0.06, 0.13},
};

typedef struct {
    const char *name;
    SurefootAxes axes;
    // The units in a metre, and -1 if it is left-handed.
    double units, handedness;
    double left[3], up[3], forward[3];
} Engine;

static double dot(const double a[3], const double b[3]) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

static void rotate(const float q[4], double v[3]) {
    double t[3];
    for (int i = 0; i < 3; i++) t[i] = 2 * (q[(i + 1) % 3] * v[(i + 2) % 3] - q[(i + 2) % 3] * v[(i + 1) % 3]);
    for (int i = 0; i < 3; i++) v[i] += q[3] * t[i] + q[(i + 1) % 3] * t[(i + 2) % 3] - q[(i + 2) % 3] * t[(i + 1) % 3];
}

static void in_axes(const Engine *engine, const double offset[3], double out[3]) {
    for (int i = 0; i < 3; i++) {
        out[i] = engine->units * (offset[0] * engine->left[i] + offset[1] * engine->up[i] + offset[2] * engine->forward[i]);
    }
}

// A point of the course, which is turned as the root is.
static void on_course(const Engine *engine, const float heading[4], double left, double up, double along, double out[3]) {
    in_axes(engine, (double[3]){left, up, along}, out);
    rotate(heading, out);
}

static void to_world(const SurefootTransform *pose, int32_t joint, const SurefootWorldTransform *root, double point[3]) {
    for (; joint != SUREFOOT_NO_JOINT; joint = PARENTS[joint]) {
        rotate(pose[joint].rotation, point);
        for (int i = 0; i < 3; i++) point[i] += pose[joint].translation[i];
    }
    rotate(root->rotation, point);
    for (int i = 0; i < 3; i++) point[i] += root->position[i];
}

static double height_at(double along) { return RISE * fmax(0, fmin(STEPS, floor((along - FIRST_RISER) / TREAD) + 1)); }

static SurefootMeshes *build_stairs(const Engine *engine, const float heading[4]) {
    enum { EDGES = 2 * STEPS + 2 };
    float points[2 * EDGES][3];
    uint32_t triangles[2 * EDGES - 2][3];
    for (int point = 0; point < 2 * EDGES; point++) {
        int edge = point / 2;
        double at[3], along = edge == 0 ? -5 : edge == EDGES - 1 ? 10 : FIRST_RISER + (edge - 1) / 2 * TREAD;
        in_axes(engine, (double[3]){point % 2 ? 1 : -1, edge / 2 * RISE, along}, at);
        for (int i = 0; i < 3; i++) points[point][i] = (float)at[i];
    }
    for (uint32_t first = 0; first < 2 * EDGES - 2; first++) {
        for (uint32_t corner = 0; corner < 3; corner++) triangles[first][corner] = first + corner;
    }
    double matrix[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    for (int column = 0; column < 3; column++) rotate(heading, &matrix[4 * column]);
    SurefootShape *shape;
    SurefootMeshes *level;
    OK(surefoot_shape_create(points[0], 2 * EDGES, triangles[0], 2 * EDGES - 2, &shape));
    OK(surefoot_meshes_create(&level));
    OK(surefoot_meshes_place(level, 7, shape, matrix));
    surefoot_shape_destroy(shape);
    return level;
}

static SurefootRig *build_rig(const Engine *engine) {
    SurefootTransform rest[JOINTS];
    for (int joint = 0; joint < JOINTS; joint++) {
        double at[3];
        in_axes(engine, OFFSETS[joint], at);
        rest[joint] = (SurefootTransform){{(float)at[0], (float)at[1], (float)at[2]}, {0, 0, 0, 1}, {1, 1, 1}};
    }
    SurefootRig *rig;
    OK(create_rig(engine->axes, JOINTS, PARENTS, rest, &rig));
    return rig;
}

// Gives each frame's toes in metres, to the left of the course, up and along it.
static void climb(const Engine *engine, double path[FRAMES][2][3]) {
    SurefootWorldTransform root = {.rotation = {[3] = (float)cos(HEADING / 2)}};
    for (int i = 0; i < 3; i++) root.rotation[i] = (float)(engine->handedness * engine->up[i] * sin(HEADING / 2));
    double ways[3][3];
    for (int way = 0; way < 3; way++) {
        on_course(engine, root.rotation, way == 0, way == 1, way == 2, ways[way]);
        for (int i = 0; i < 3; i++) ways[way][i] /= engine->units * engine->units;
    }
    SurefootMeshes *stairs = build_stairs(engine, root.rotation);
    SurefootGround ground = ground_of(stairs);

    SurefootRig *rig = build_rig(engine);
    SurefootLeg legs[2];
    size_t count;
    OK(surefoot_rig_legs(rig, legs, sizeof *legs, 2, &count));
    EXPECT(count == 2 && legs[0].is_left && legs[0].foot == LEFT_FOOT);
    SurefootCharacterDef def = {.struct_size = sizeof def, .rig = rig};
    SurefootCharacter *hero;
    OK(surefoot_character_create(&def, &hero));

    double deepest = 0, highest = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        double along = frame / 60.0, climbed = RISE * fmax(0, fmin(STEPS, (along - FIRST_RISER) / TREAD + 0.5));
        on_course(engine, root.rotation, 0, climbed, along, root.position);
        SurefootInput input = {.struct_size = sizeof input, .root = root};
        SurefootTransform pose[JOINTS];
        float matrices[JOINTS][16];
        OK(surefoot_character_update(hero, 1.0f / 60, &input, &ground, pose, JOINTS));
        OK(surefoot_character_model_matrices(hero, matrices[0], JOINTS));
        for (int leg = 0; leg < 2; leg++) {
            double heel[3] = {legs[leg].heel[0], legs[leg].heel[1], legs[leg].heel[2]}, toes[3] = {0};
            const float *in_model = &matrices[legs[leg].ball][12];
            double by_matrix[3] = {in_model[0], in_model[1], in_model[2]};
            to_world(pose, legs[leg].foot, &root, heel);
            to_world(pose, legs[leg].ball, &root, toes);
            to_world(pose, SUREFOOT_NO_JOINT, &root, by_matrix);
            deepest = fmax(deepest, height_at(dot(heel, ways[2])) - dot(heel, ways[1]));
            for (int way = 0; way < 3; way++) {
                path[frame][leg][way] = dot(toes, ways[way]);
                EXPECT(fabs(dot(by_matrix, ways[way]) - dot(toes, ways[way])) < 1e-4);
            }
        }
        SurefootFootstep steps[4];
        OK(surefoot_character_footsteps(hero, steps, sizeof *steps, 4, &count));
        for (size_t step = 0; step < count; step++) {
            EXPECT(steps[step].surface == 7 && (dot(steps[step].position, ways[0]) > 0) == (steps[step].leg == 0));
            highest = fmax(highest, dot(steps[step].position, ways[1]));
        }
    }
    SurefootLocomotion state;
    OK(surefoot_character_locomotion(hero, &state, sizeof state));
    EXPECT(fabs(state.ground_speed / engine->units - 1) < 0.01);
    EXPECT(deepest < 0.01 && fabs(highest - STEPS * RISE) < 1e-3);
    surefoot_character_destroy(hero);
    surefoot_rig_destroy(rig);
    surefoot_meshes_destroy(stairs);
}

int main(void) {
    static const Engine ENGINES[] = {
        {"Godot", SUREFOOT_AXES_GODOT, 1, 1, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        {"Unity", SUREFOOT_AXES_UNITY, 1, -1, {-1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        {"Unreal", SUREFOOT_AXES_UNREAL, 100, -1, {0, -1, 0}, {0, 0, 1}, {1, 0, 0}},
        {"Blender", SUREFOOT_AXES_BLENDER, 1, 1, {1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    };
    static double first[FRAMES][2][3], path[FRAMES][2][3];
    climb(&ENGINES[0], first);
    for (size_t engine = 1; engine < sizeof ENGINES / sizeof *ENGINES; engine++) {
        climb(&ENGINES[engine], path);
        double apart = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            for (int at = 0; at < 6; at++) apart = fmax(apart, fabs(path[frame][at / 3][at % 3] - first[frame][at / 3][at % 3]));
        }
        printf("%s: toes within %.3f mm of %s's\n", ENGINES[engine].name, 1000 * apart, ENGINES[0].name);
        EXPECT(apart < 1e-3);
    }
    return EXIT_SUCCESS;
}
