// Two engines with other axes climb stairs with the code in the manual. All is measured in the engine's own space,
// from the local transforms.

#include <math.h>
#include <string.h>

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
    bool is_left_handed;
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
        out[i] = offset[0] * engine->left[i] + offset[1] * engine->up[i] + offset[2] * engine->forward[i];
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

static SurefootTriangleMesh *build_stairs(const Engine *engine, const float heading[4]) {
    enum { EDGES = 2 * STEPS + 2 };
    double points[2 * EDGES][3];
    uint32_t triangles[2 * EDGES - 2][3];
    for (int point = 0; point < 2 * EDGES; point++) {
        int edge = point / 2;
        double along = edge == 0 ? -5 : edge == EDGES - 1 ? 10 : FIRST_RISER + (edge - 1) / 2 * TREAD;
        on_course(engine, heading, point % 2 ? 1 : -1, edge / 2 * RISE, along, points[point]);
    }
    for (uint32_t first = 0; first < 2 * EDGES - 2; first++) {
        for (uint32_t corner = 0; corner < 3; corner++) triangles[first][corner] = first + corner;
    }
    SurefootTriangleMesh *mesh;
    OK(surefoot_triangle_mesh_create(points[0], 2 * EDGES, triangles[0], 2 * EDGES - 2, &mesh));
    return mesh;
}

static SurefootRig *build_rig(const Engine *engine) {
    SurefootTransform rest[JOINTS];
    for (int joint = 0; joint < JOINTS; joint++) {
        double at[3];
        in_axes(engine, OFFSETS[joint], at);
        rest[joint] = (SurefootTransform){{(float)at[0], (float)at[1], (float)at[2]}, {0, 0, 0, 1}, {1, 1, 1}};
    }
    SurefootRigDef def = {.struct_size = sizeof def, .joint_count = JOINTS, .parents = PARENTS, .rest = rest};
    SurefootRig *rig;
    if (engine->is_left_handed) {
        mirror_pose(rest, JOINTS);
        OK(surefoot_rig_create(&def, &rig));
    } else {
        OK(create_z_up_rig(def, &rig));
    }
    return rig;
}

static void climb(const Engine *engine) {
    SurefootWorldTransform root = {.rotation = {[3] = (float)cos(HEADING / 2)}};
    for (int i = 0; i < 3; i++) root.rotation[i] = (float)(engine->up[i] * sin(HEADING / 2));
    double travel[3];
    on_course(engine, root.rotation, 0, 0, 1, travel);
    SurefootTriangleMesh *stairs = build_stairs(engine, root.rotation);
    SurefootGround ground = {.struct_size = sizeof ground, .user = stairs, .cast = surefoot_triangle_mesh_cast};

    SurefootRig *rig = build_rig(engine);
    SurefootLeg legs[2];
    size_t count;
    OK(surefoot_rig_legs(rig, legs, sizeof *legs, 2, &count));
    EXPECT(count == 2 && legs[0].is_left && legs[0].foot == LEFT_FOOT);
    for (int leg = 0; leg < 2 && engine->is_left_handed; leg++) mirror_vector(legs[leg].heel);
    SurefootCharacterDef def = {.struct_size = sizeof def, .rig = rig};
    SurefootCharacter *hero;
    OK(surefoot_character_create(&def, &hero));

    double deepest = 0, highest = 0, last_toes[2][3] = {{0}};
    int still_frames = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        double along = frame / 60.0, climbed = RISE * fmax(0, fmin(STEPS, (along - FIRST_RISER) / TREAD + 0.5));
        on_course(engine, root.rotation, 0, climbed, along, root.position);
        SurefootTransform pose[JOINTS];
        OK((engine->is_left_handed ? update_left_handed : update_z_up)(hero, 1.0f / 60, root, &ground, pose, JOINTS));
        for (int leg = 0; leg < 2; leg++) {
            double heel[3] = {legs[leg].heel[0], legs[leg].heel[1], legs[leg].heel[2]}, toes[3] = {0}, moved[3];
            to_world(pose, legs[leg].foot, &root, heel);
            to_world(pose, legs[leg].ball, &root, toes);
            deepest = fmax(deepest, height_at(dot(heel, travel)) - dot(heel, engine->up));
            for (int i = 0; i < 3; i++) moved[i] = toes[i] - last_toes[leg][i];
            memcpy(last_toes[leg], toes, sizeof toes);
            if (dot(moved, moved) < 1e-6) {
                still_frames++;
                highest = fmax(highest, dot(toes, engine->up));
                EXPECT(dot(toes, travel) > dot(heel, travel));
                EXPECT(fabs(dot(toes, engine->up) - height_at(dot(toes, travel))) < 0.05);
            }
        }
    }
    printf("%s: heels sank %.2f cm, and toes were still in %d of %d\n", engine->name, 100 * deepest, still_frames, 2 * FRAMES);
    EXPECT(deepest < 0.01 && highest > STEPS * RISE && still_frames > 0.6 * FRAMES);
    surefoot_character_destroy(hero);
    surefoot_rig_destroy(rig);
    surefoot_triangle_mesh_destroy(stairs);
}

int main(void) {
    climb(&(Engine){"left-handed", true, {-1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
    climb(&(Engine){"Z-up", false, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}});
    return EXIT_SUCCESS;
}
