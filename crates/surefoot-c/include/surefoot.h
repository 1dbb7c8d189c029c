// surefoot: makes any rigged character walk on any ground. MIT or Apache-2.0.
// Generated from the crate's source: `UPDATE_HEADER=1 cargo test -p surefoot-c header` writes it again.
//
// Units     Those of SurefootRigDef.axes, seconds and radians. Settings have metres and degrees, and
//           SurefootLocomotion.direction has degrees.
// Axes      Those of SurefootRigDef.axes: by default right-handed, with +Y up. Quaternions are x, y, z, w. Matrices
//           are 16 floats, column-major. Joints go by the indices that you gave them. Text is UTF-8.
// Threads   There is no global state, and no thread is started. Any number of threads may pass a handle as `const`.
//           A call that takes it otherwise must have it alone. So each thread may update its own characters, though
//           they share a rig, a graph and a ground. Callbacks run on the calling thread, before the call returns.
// Lifetime  Whatever you pass is copied or shared, so handles may be destroyed in any order. Destroying NULL is fine.
// Errors    A call that fails changes nothing, but that a handle to be made is set to NULL and a count is set to what
//           is needed. No pointer may be NULL unless it is marked optional, or is an array of length 0.
// Structs   Zero a struct that you pass in, and set its `struct_size` to its sizeof. Zero is the default of every
//           optional field. Where the library fills a struct, you pass its sizeof. Later versions only append
//           fields, functions and enumerators, so a program goes on working without being built again.
// Callbacks must return: no exception or longjmp may leave one. Nor may one use the character that is calling it.

#ifndef SUREFOOT_H
#define SUREFOOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// It rises whenever something is added. A library serves every header whose version is not above its own.
#define SUREFOOT_ABI_VERSION 2

// The surface of ground that never moves, and so needs no name.
#define SUREFOOT_FIXED_SURFACE 18446744073709551615ull

// The most effectors in one update.
#define SUREFOOT_MAX_EFFECTORS 8

// Stands for no joint, as a root's parent.
#define SUREFOOT_NO_JOINT -1

// How a call went. `surefoot_last_error` gives the cause in words.
enum SurefootStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It worked.
    SUREFOOT_STATUS_OK = 0,
    // A pointer that is needed is NULL.
    SUREFOOT_STATUS_NULL_POINTER = 1,
    // A buffer has too little room.
    SUREFOOT_STATUS_SHORT_BUFFER = 2,
    // A struct's size is not set, or is that of a newer header than the library's.
    SUREFOOT_STATUS_BAD_STRUCT_SIZE = 3,
    // A value, a skeleton, a clip or a file's text cannot be used.
    SUREFOOT_STATUS_BAD_INPUT = 4,
    // A fault in surefoot. Destroy the handle that the call was changing, and please report the message.
    SUREFOOT_STATUS_INTERNAL = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootStatus SurefootStatus;
#else
typedef uint32_t SurefootStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a debug shape shows. Skip any kind that you do not know.
enum SurefootDebugKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A probe: its start, and the point that it met or its end.
    SUREFOOT_DEBUG_KIND_TRACE = 0,
    // The point that an ankle is sent to.
    SUREFOOT_DEBUG_KIND_TARGET = 1,
    // The point that a knee turns toward.
    SUREFOOT_DEBUG_KIND_JOINT_TARGET = 2,
    // The four corners of a sole where it stands, or is going to land.
    SUREFOOT_DEBUG_KIND_FOOTHOLD = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootDebugKind SurefootDebugKind;
#else
typedef uint32_t SurefootDebugKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The two ends of a contact.
enum SurefootFootstepKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The foot has left the ground.
    SUREFOOT_FOOTSTEP_KIND_LIFT = 0,
    // The foot has met the ground.
    SUREFOOT_FOOTSTEP_KIND_TOUCHDOWN = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootFootstepKind SurefootFootstepKind;
#else
typedef uint32_t SurefootFootstepKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The quarter of the compass that a character travels in, as seen from the way it faces.
enum SurefootTravelDirection
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Within 45 degrees of its facing.
    SUREFOOT_TRAVEL_DIRECTION_FORWARD = 0,
    // To its right.
    SUREFOOT_TRAVEL_DIRECTION_RIGHT = 1,
    // Away from its facing.
    SUREFOOT_TRAVEL_DIRECTION_BACKWARD = 2,
    // To its left.
    SUREFOOT_TRAVEL_DIRECTION_LEFT = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootTravelDirection SurefootTravelDirection;
#else
typedef uint32_t SurefootTravelDirection;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The part of a joint's transform that a track moves.
enum SurefootProperty
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // 3 numbers a value.
    SUREFOOT_PROPERTY_TRANSLATION = 0,
    // 4 numbers a value.
    SUREFOOT_PROPERTY_ROTATION = 1,
    // 3 numbers a value.
    SUREFOOT_PROPERTY_SCALE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootProperty SurefootProperty;
#else
typedef uint32_t SurefootProperty;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a track goes from one key to the next, as in glTF.
enum SurefootInterpolation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Straight, and for rotations the shorter way round.
    SUREFOOT_INTERPOLATION_LINEAR = 0,
    // It holds each value until the next key.
    SUREFOOT_INTERPOLATION_STEP = 1,
    // Each key has three values: the slope a second on arriving, the value itself, and the slope on leaving.
    SUREFOOT_INTERPOLATION_CUBIC_SPLINE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootInterpolation SurefootInterpolation;
#else
typedef uint32_t SurefootInterpolation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How an engine lays out space.
enum SurefootAxes
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Right-handed, +Y up, +Z forward, metres, as in glTF.
    SUREFOOT_AXES_STANDARD = 0,
    // Left-handed, +Y up, +Z forward, metres.
    SUREFOOT_AXES_UNITY = 1,
    // Left-handed, +Z up, +X forward, centimetres.
    SUREFOOT_AXES_UNREAL = 2,
    // The same as the standard ones.
    SUREFOOT_AXES_GODOT = 3,
    // Right-handed, +Z up, -Y forward, metres.
    SUREFOOT_AXES_BLENDER = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootAxes SurefootAxes;
#else
typedef uint32_t SurefootAxes;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What your own animation system is doing with a character. Animations with no weight do not count.
enum SurefootHostPlayback
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It has no animation.
    SUREFOOT_HOST_PLAYBACK_STOPPED = 0,
    // It has some, paused or not, and none has finished.
    SUREFOOT_HOST_PLAYBACK_PLAYING = 1,
    // At least one has played to its end, and holds its last frame.
    SUREFOOT_HOST_PLAYBACK_FINISHED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootHostPlayback SurefootHostPlayback;
#else
typedef uint32_t SurefootHostPlayback;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which update a member of a crowd is given.
enum SurefootCall
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // `surefoot_character_update`.
    SUREFOOT_CALL_UPDATE = 0,
    // `surefoot_character_correct`.
    SUREFOOT_CALL_CORRECT = 1,
    // `surefoot_character_animate`.
    SUREFOOT_CALL_ANIMATE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum SurefootCall SurefootCall;
#else
typedef uint32_t SurefootCall;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One walking character. Its updates allocate nothing, but for the first that corrects your pose. The same inputs and
// hits give the same bits anywhere.
typedef struct SurefootCharacter SurefootCharacter;

// An animation made ready for a rig: in place, seamless if it loops, and with its footfalls known.
typedef struct SurefootClip SurefootClip;

// A character's clips, with their roles.
typedef struct SurefootClipSet SurefootClipSet;

// Decides which clips play, and how they blend. It is shared by any number of characters.
typedef struct SurefootGraph SurefootGraph;

// Any number of shapes as one ground, each where its matrix puts it. A probe asks only those near it.
typedef struct SurefootMeshes SurefootMeshes;

// A skeleton understood as a body. It is built once, and shared by any number of characters.
typedef struct SurefootRig SurefootRig;

// Overrides for the defaults, which follow the rig's size. Lengths are metres and angles degrees.
typedef struct SurefootSettings SurefootSettings;

// A mesh's triangles in its own space. Its copies in a scene share them.
typedef struct SurefootShape SurefootShape;

// A way of moving, such as a limp or a sneak. Any number of characters may share one.
typedef struct SurefootStyle SurefootStyle;

// A level made of triangles, for a host with no casts of its own.
typedef struct SurefootTriangleMesh SurefootTriangleMesh;

// What a character is built from.
typedef struct SurefootCharacterDef {
    // Its sizeof.
    size_t struct_size;
    // Its body.
    const struct SurefootRig *rig;
    // Optional.
    const struct SurefootSettings *settings;
    // Optional: clips that make the pose, in place of the procedural gait.
    const struct SurefootGraph *graph;
    // For its random choices, phase, stride and posture. Give each of a crowd its own, or all will move alike.
    uint64_t seed;
} SurefootCharacterDef;

// How much work a character does. Zeros are all of it. Changing it does not pop.
typedef struct SurefootDetail {
    // Its sizeof.
    size_t struct_size;
    // About how many times a second `surefoot_character_update` does its work, from 4 up, blending in between.
    // 0 is every time. The first lower rate allocates.
    float rate;
    // One trace a foot, and no look ahead.
    bool basic_feet;
    // Brings fingers, face, hair and props to rest.
    bool no_minor_joints;
    // `surefoot_character_update` leaves the pose alone, and gives only footsteps, events and root motion.
    bool no_pose;
} SurefootDetail;

// A ray or a swept sphere, in the world. It never grows.
typedef struct SurefootProbe {
    // Where the ray, or the sphere's centre, starts.
    double origin[3];
    // A unit vector.
    float direction[3];
    // How far it travels.
    float length;
    // The sphere's, or 0 for a ray.
    float radius;
} SurefootProbe;

// Where a probe met the ground. It never grows.
typedef struct SurefootHit {
    // The point of contact, on the surface and in the world.
    double point[3];
    // The surface's unit normal, on the side that the probe came from.
    float normal[3];
    // Your name for what was hit. It comes set to `SUREFOOT_FIXED_SURFACE`.
    uint64_t surface;
} SurefootHit;

// A place and an orientation in the world. It never grows.
typedef struct SurefootWorldTransform {
    // Doubles stay exact far from the origin.
    double position[3];
    // A unit quaternion.
    float rotation[4];
} SurefootWorldTransform;

// Answers a character's questions about the world. Leave out the character's own colliders, and sensors.
typedef struct SurefootGround {
    // Its sizeof.
    size_t struct_size;
    // Optional. It is passed to the callbacks.
    void *user;
    // Fills `hit` with the first thing that the probe meets, and gives whether there is any.
    bool (*cast)(void *user, const struct SurefootProbe *probe, struct SurefootHit *hit);
    // Optional. Fills `transform` with where a surface is now, so that feet follow it, and gives false if it is gone.
    bool (*surface_transform)(void *user, uint64_t surface, struct SurefootWorldTransform *transform);
} SurefootGround;

// The keys of one property of one joint, relative to its parent.
typedef struct SurefootTrack {
    // Its sizeof.
    size_t struct_size;
    // Which joint.
    uint32_t joint;
    // A `SurefootProperty`.
    uint32_t property;
    // How many keys there are.
    size_t key_count;
    // Each key's time. They must not fall.
    const float *times;
    // The numbers of every value, one value after another.
    const float *values;
    // A `SurefootInterpolation`.
    uint32_t interpolation;
} SurefootTrack;

// A named moment in a clip.
typedef struct SurefootEventDef {
    // Its sizeof.
    size_t struct_size;
    // It need not be unique.
    const char *name;
    // After the first key.
    float seconds;
} SurefootEventDef;

// What a clip is built from. Whatever is not said is found.
typedef struct SurefootClipDef {
    // Its sizeof.
    size_t struct_size;
    // The rig that will play it.
    const struct SurefootRig *rig;
    // Optional. It helps to choose the clip's role, as "Walk", "Idle" or "Jump".
    const char *name;
    // Whatever has no track is at rest.
    const struct SurefootTrack *tracks;
    // How many tracks there are.
    size_t track_count;
    // Optional: another rig that the tracks were made for. They are retargeted, unless it is this one saved apart.
    const struct SurefootRig *source_rig;
    // Optional: whether its end leads into its start.
    const bool *looping;
    // Optional: 3 numbers, the velocity over the ground that it was made for, in the axes and units of `rig`.
    const float *ground_velocity;
    // Optional.
    const struct SurefootEventDef *events;
    // How many events there are.
    size_t event_count;
} SurefootClipDef;

// What was found in a clip.
typedef struct SurefootClipInfo {
    // Never 0.
    float duration;
    // Its mean velocity over the ground, in the model's axes and units.
    float ground_velocity[3];
    // Whether its end leads into its start.
    bool is_looping;
    // Whether it travelled or turned, so that there was motion to take out of it.
    bool has_root_motion;
} SurefootClipInfo;

// Keyed motion of a skeleton.
typedef struct SurefootAnimation {
    // Its sizeof.
    size_t struct_size;
    // Optional. It helps to choose the clip's role, as "Walk", "Idle" or "Jump".
    const char *name;
    // Whatever has no track is at rest.
    const struct SurefootTrack *tracks;
    // How many tracks there are.
    size_t track_count;
} SurefootAnimation;

// A joint's transform relative to its parent. It never grows.
typedef struct SurefootTransform {
    // Applied last.
    float translation[3];
    // A unit quaternion.
    float rotation[4];
    // Applied first.
    float scale[3];
} SurefootTransform;

// A mesh from which soles are measured.
typedef struct SurefootMesh {
    // Its sizeof.
    size_t struct_size;
    // How many vertices it has.
    size_t vertex_count;
    // 3 for each vertex.
    const float *positions;
    // How many joints it follows: 1 if it is rigid.
    size_t joint_count;
    // Their indices in the skeleton.
    const uint32_t *joints;
    // 4 for each vertex: indices into `joints`. With none, the mesh is rigid, and its positions are in its joint's space.
    const uint16_t *influences;
    // 4 for each vertex, unless it is rigid.
    const float *weights;
    // A matrix for each of `joints`, from the mesh's space into the joint's, unless it is rigid.
    const float *inverse_binds;
} SurefootMesh;

// What a rig is built from. The joints may be any nodes, in any order and units, with any axes.
typedef struct SurefootRigDef {
    // Its sizeof.
    size_t struct_size;
    // How many joints there are.
    size_t joint_count;
    // Each joint's parent, or `SUREFOOT_NO_JOINT`.
    const int32_t *parents;
    // Each joint's transform in the rest pose.
    const struct SurefootTransform *rest;
    // Optional, as is each item: each joint's name.
    const char *const *names;
    // Optional, as is each item: the VRM humanoid bone that each joint is, such as "leftFoot".
    const char *const *bone_map;
    // Optional. Without meshes the soles are estimated from the joints.
    const struct SurefootMesh *meshes;
    // How many meshes there are.
    size_t mesh_count;
    // Optional. Its "rig." keys overrule what would be found.
    const struct SurefootSettings *settings;
    // A `SurefootAxes`. All that is given to or got from this rig, its clips and its characters is in them.
    uint32_t axes;
    // The world's units in a metre. 0 stands for those of `axes`.
    float units_in_a_metre;
    // Optional: those that it came with. They show which chains are legs, and which way it walks.
    const struct SurefootAnimation *animations;
    // How many animations there are.
    size_t animation_count;
} SurefootRigDef;

// The animations of one file.
typedef struct SurefootClipFile {
    // Its sizeof.
    size_t struct_size;
    // Their joints are those of `body`, or else the rig's.
    const struct SurefootAnimation *animations;
    // How many animations there are.
    size_t animation_count;
    // Optional: the file's own skeleton, in the rig's axes. If it is the same rig, or has no legs, its joints go by name.
    // If not, the animations are retargeted.
    const struct SurefootRigDef *body;
    // Optional: the file's name, which its only animation takes if nobody has named that.
    const char *name;
} SurefootClipFile;

// What a clip set is built from.
typedef struct SurefootClipSetDef {
    // Its sizeof.
    size_t struct_size;
    // The rig that will play it.
    const struct SurefootRig *rig;
    // Those that the character came with.
    const struct SurefootAnimation *animations;
    // How many animations there are.
    size_t animation_count;
    // Optional: more, which take their roles before the character's own.
    const struct SurefootClipFile *files;
    // How many files there are.
    size_t file_count;
} SurefootClipSetDef;

// Text that the library owns. It has no zero byte at its end: print it with "%.*s". It never grows.
typedef struct SurefootText {
    // Never NULL.
    const char *bytes;
    // In bytes.
    size_t length;
} SurefootText;

// What became of an animation. Its text lasts as long as the set.
typedef struct SurefootClipEntry {
    // Empty if it cannot be played.
    struct SurefootText name;
    // Its role in the standard graph, as "walk" or "crouch_idle". Empty if it has none.
    struct SurefootText role;
    // Why it cannot be played, or has no role. Empty if it has one.
    struct SurefootText remark;
} SurefootClipEntry;

// A goal in the world for a hand, or any other joint from the pelvis down.
typedef struct SurefootEffector {
    // Its sizeof.
    size_t struct_size;
    // Which joint.
    uint32_t joint;
    // From 0, at which it is absent, to 1, at which it is met. Fade it in and out by this.
    float weight;
    // Where the joint should be.
    double position[3];
    // Optional: a quaternion for the joint to be turned to.
    const float *rotation;
    // The point that is taken to the position, in the joint's space: the palm, where the joint is the wrist.
    float offset[3];
    // How far the goal itself yields, from 0 to 1.
    float give;
    // Whether it comes before every effector that is not pinned.
    bool pinned;
} SurefootEffector;

// A point in the world for an axis of a joint to point at. It fades in and out by itself.
typedef struct SurefootAim {
    // Its sizeof.
    size_t struct_size;
    // What is aimed at.
    double point[3];
    // A joint of the upper body, such as the hand that holds a gun.
    uint32_t joint;
    // The way that the barrel points, in that joint's space.
    float axis[3];
} SurefootAim;

// A hand that follows another joint. It fades in and out by itself.
typedef struct SurefootGrip {
    // Its sizeof.
    size_t struct_size;
    // The wrist that follows.
    uint32_t hand;
    // What it follows.
    uint32_t joint;
    // Where the wrist should be, in that joint's space.
    float position[3];
    // Optional: a quaternion, its rotation from that joint. By default it goes with its forearm.
    const float *rotation;
} SurefootGrip;

// One frame's news from the host. Only the root is needed.
typedef struct SurefootInput {
    // Its sizeof.
    size_t struct_size;
    // The model's transform: the point on the ground under the character. The library never moves it.
    struct SurefootWorldTransform root;
    // The world's units for each of the model's. 0 stands for 1.
    float scale;
    // The direction in the world that is up. Zeros stand for the up of the rig's `SurefootAxes`.
    float up[3];
    // From 0, upright, to 1, a deep crouch.
    float crouch;
    // Whether the player asks to sprint.
    bool sprint;
    // Starts afresh with the feet in place, as after a teleport or a ragdoll.
    bool reset;
    // Makes the legs step procedurally under whatever pose or clip is playing.
    bool stepping;
    // Optional: 3 numbers, the root's velocity less that of any platform. By default it is worked out.
    const float *velocity;
    // Optional: 3 numbers, the acceleration that the player asks for.
    const float *acceleration;
    // Optional: whether the controller is on the ground. By default it is worked out.
    const bool *grounded;
    // Optional: 3 numbers, a point in the world for the head to turn to.
    const double *look_at;
    // Optional: how much the feet and hips adapt to the ground, from 0 to the default of 1.
    const float *weight;
    // Optional: the same for each leg.
    const float *leg_weights;
    // Optional: for `surefoot_character_correct`, whether each foot bears weight. By default it is worked out.
    const bool *contacts;
    // The length of `leg_weights` and of `contacts`.
    size_t leg_count;
    // Optional.
    const struct SurefootEffector *effectors;
    // Up to `SUREFOOT_MAX_EFFECTORS`.
    size_t effector_count;
    // Optional: 3 numbers, the velocity that the player asks for.
    const float *wished_velocity;
    // Optional: 3 numbers, the direction that the root is turning to face.
    const float *wished_facing;
    // Optional: the share of `motion.leash` that the body has, from 0 to the default of 1.
    const float *leash;
    // Optional: the rate at which the corrected animation plays, for a host that follows the suited one.
    const float *play_rate;
    // Optional: 3 numbers in place of `scale`, one for each of the model's axes.
    const float *axis_scales;
    // Optional.
    const struct SurefootAim *aim;
    // Optional.
    const struct SurefootGrip *grip;
} SurefootInput;

// One character's part in a frame.
typedef struct SurefootCrowdMember {
    // Its sizeof.
    size_t struct_size;
    // They may be of different rigs.
    struct SurefootCharacter *character;
    // Its news.
    const struct SurefootInput *input;
    // Its joints' local transforms.
    struct SurefootTransform *pose;
    // The length of `pose`.
    size_t joint_count;
    // Optional: a ground in place of the crowd's, such as one that leaves out its own collider.
    const struct SurefootGround *ground;
    // A `SurefootCall`.
    uint32_t call;
    // A `SurefootHostPlayback`, for `SUREFOOT_CALL_ANIMATE`.
    uint32_t playback;
} SurefootCrowdMember;

// Something worth drawing, in the world. It lasts until the callback returns.
typedef struct SurefootDebugShape {
    // What it shows.
    SurefootDebugKind kind;
    // Whose it is, unless it is a trace.
    uint32_t leg;
    // 3 numbers for each point.
    const double *points;
    // How many points it has.
    size_t point_count;
    // That of a trace's sphere, or 0.
    float radius;
    // Whether a trace met the ground, or a foothold has its foot on it.
    bool touches;
} SurefootDebugShape;

// A clip to play once over the graph.
typedef struct SurefootAction {
    // Its sizeof.
    size_t struct_size;
    // The name of one of the graph's clips.
    const char *clip;
    // Optional: a body part, such as "right_arm", or a mask that the graph declares.
    const char *mask;
    // Optional: 2 numbers, the seconds that it takes to come in and to go out. The default is 0.2 for each.
    const float *blend;
    // Optional: how much of it shows, from 0 to the default of 1.
    const float *weight;
    // How many times faster it plays. 0 stands for 1.
    float rate;
    // Repeats it until it is stopped.
    bool looping;
} SurefootAction;

// What a graph did in the last update. Its text lasts as long as the character.
typedef struct SurefootPlayback {
    // The state of the outermost state machine. It is empty if there is none.
    struct SurefootText state;
    // How the clips moved the root, in the model's axes and units.
    float root_translation[3];
    // How they then turned it about the rig's up, toward its left.
    float root_yaw;
    // How far through a stride the cycles are, from 0 up to 1.
    float phase;
    // Whether a change of pose is still dying away.
    bool is_in_transition;
} SurefootPlayback;

// A clip's event that was met. Its text lasts as long as the character.
typedef struct SurefootEvent {
    // The event's name.
    struct SurefootText name;
    // The clip's.
    struct SurefootText clip;
} SurefootEvent;

// A foot has met or left the ground.
typedef struct SurefootFootstep {
    // Which of the two.
    SurefootFootstepKind kind;
    // An index into the rig's legs.
    uint32_t leg;
    // The middle of the footprint, in the world.
    double position[3];
    // The footprint's unit normal.
    float normal[3];
    // The unit vector from its heel to its toes.
    float forward[3];
    // How fast the character moves over the surface, falling included.
    float speed;
    // How long before the end of the update it happened.
    float seconds_ago;
    // What was stepped on, if `has_surface`.
    uint64_t surface;
    // Whether any ground was found there.
    bool has_surface;
} SurefootFootstep;

// How a character moves over whatever it stands on. A platform's own movement is no part of it.
typedef struct SurefootLocomotion {
    // Smoothed, along the world's axes.
    float velocity[3];
    // The speed, leaving out the up axis.
    float ground_speed;
    // Degrees from the facing to the velocity, from -180 to 180. Positive is to its right.
    float direction;
    // The same as one of four. It keeps its last value when the character stops.
    SurefootTravelDirection travel;
    // How much of the correction for the ground is in force: it fades to 0 in the air.
    float ground_weight;
    // Whether it is faster than "motion.move_speed", and any input acceleration is not zero.
    bool should_move;
    // Whether it is in the air, going up or down.
    bool is_falling;
    // Whether it should move, and the input says that it sprints.
    bool is_sprinting;
    // From the root to the body that follows it on a leash, along the world's axes.
    float body_offset[3];
    // Radians from the root's facing to the body's. Positive is to the left.
    float body_yaw;
    // The play rate that would suit a corrected walk or run to the speed and the slope, from 0.5 to 2.
    float suited_play_rate;
} SurefootLocomotion;

// The body that was found. Directions and lengths are in the model's axes and units.
typedef struct SurefootAnatomy {
    // The length of every pose.
    size_t joint_count;
    // How many legs it has.
    size_t leg_count;
    // The joint that carries the legs and the spine.
    int32_t pelvis;
    // The head, or `SUREFOOT_NO_JOINT`.
    int32_t head;
    // The mean length from hip to ankle.
    float leg_length;
    // A unit vector.
    float up[3];
    // The way it faces.
    float forward[3];
    // The rotation that stands it up along the up of its `SurefootAxes`, and faces it along their forward.
    float facing_correction[4];
} SurefootAnatomy;

// One leg. Points are in the foot joint's space.
typedef struct SurefootLeg {
    // The first joint that bends.
    int32_t hip;
    // The ankle, or the last joint of a leg that has no foot.
    int32_t foot;
    // The joint that carries the toes, or `SUREFOOT_NO_JOINT`.
    int32_t ball;
    // The pivot of a heel strike.
    float heel[3];
    // The last point to leave the ground.
    float tip[3];
    // Whether it is on the character's own left.
    bool is_left;
} SurefootLeg;

// What one setting is: enough to build an editor from. Its text lasts as long as the library is loaded.
typedef struct SurefootSettingKey {
    // The section and the field, as "gait.stride".
    struct SurefootText name;
    // What it does, and what goes wrong when it is too high or too low.
    struct SurefootText about;
    // As "m/s". It is empty for a ratio, and for anything that is not a number.
    struct SurefootText unit;
    // For a number, its default on a leg of 0.85 m. Otherwise NaN, as are the next two.
    double default_number;
    // The least number that it takes.
    double min;
    // The greatest.
    double max;
} SurefootSettingKey;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The `SUREFOOT_ABI_VERSION` of the library that was loaded.
uint32_t surefoot_abi_version(void);

// Makes a character. Its first update starts settled.
SurefootStatus surefoot_character_create(const struct SurefootCharacterDef *def, struct SurefootCharacter **character);

// Makes a copy that carries on exactly as the original would, as for rollback.
SurefootStatus surefoot_character_clone(const struct SurefootCharacter *character, struct SurefootCharacter **copy);

// Frees a character.
void surefoot_character_destroy(struct SurefootCharacter *character);

// Changes its settings without breaking its stride. The "rig." keys have no effect here.
SurefootStatus surefoot_character_set_settings(struct SurefootCharacter *character,
                                               const struct SurefootSettings *settings);

// Sets its level of detail, on any frame.
SurefootStatus surefoot_character_set_detail(struct SurefootCharacter *character, const struct SurefootDetail *detail);

// Sets its level of detail from a camera that is `distance` away, as every other host does. `view_height` is from the
// middle of the camera's picture to the top at that distance, or 0 if it does not show the character. `scale` is the input's.
SurefootStatus surefoot_character_choose_detail(struct SurefootCharacter *character,
                                                float distance,
                                                float view_height,
                                                float scale);

// Call this when you have added the 3 numbers of `offset` to every position in your world, the ground's included.
SurefootStatus surefoot_character_shift_origin(struct SurefootCharacter *character,
                                               const double *offset,
                                               const struct SurefootGround *ground);

// Analyses an animation.
SurefootStatus surefoot_clip_create(const struct SurefootClipDef *def, struct SurefootClip **clip);

// Frees a clip. Graphs that were made from it go on working.
void surefoot_clip_destroy(struct SurefootClip *clip);

// Gives what was found in a clip.
SurefootStatus surefoot_clip_info(const struct SurefootClip *clip, struct SurefootClipInfo *info, size_t struct_size);

// Makes a graph from the text of a graph file. `toml` is optional: with none, the clips are sorted into the standard
// graph, which needs no wiring. The clips are only read.
SurefootStatus surefoot_graph_create(const struct SurefootRig *rig,
                                     struct SurefootClip *const *clips,
                                     size_t clip_count,
                                     const char *toml,
                                     struct SurefootGraph **graph);

// Frees a graph. Characters that play it go on working.
void surefoot_graph_destroy(struct SurefootGraph *graph);

// Analyses the animations. One that cannot be played does not fail the call: see `surefoot_clip_set_entries`.
SurefootStatus surefoot_clip_set_create(const struct SurefootClipSetDef *def, struct SurefootClipSet **set);

// Frees a set. Graphs that were made from it go on working.
void surefoot_clip_set_destroy(struct SurefootClipSet *set);

// Lists an entry for each animation: the character's own, then those of each file. `count` is set even if there is no room.
SurefootStatus surefoot_clip_set_entries(const struct SurefootClipSet *set,
                                         struct SurefootClipEntry *entries,
                                         size_t struct_size,
                                         size_t capacity,
                                         size_t *count);

// Makes the graph of a file's text, or with no `toml` the standard one. If that has no walk or run, `graph` is set to
// NULL, which gives a character the gait, unless `always` is true.
SurefootStatus surefoot_clip_set_graph(const struct SurefootClipSet *set,
                                       const char *toml,
                                       bool always,
                                       struct SurefootGraph **graph);

// Updates each member in turn, on this thread. Give each of your threads a part of the array. A member that is refused
// is as it was and the others move on; the status and the last error are those of the first such.
SurefootStatus surefoot_crowd_update(const struct SurefootCrowdMember *members,
                                     size_t member_count,
                                     float dt,
                                     const struct SurefootGround *ground);

// Starts or stops keeping each update's probes as debug shapes. Starting allocates room for them.
SurefootStatus surefoot_character_record_traces(struct SurefootCharacter *character, bool record);

// Passes `draw` each leg's target, joint target and foothold, and any recorded traces. `user` is optional.
SurefootStatus surefoot_character_debug_shapes(const struct SurefootCharacter *character,
                                               void (*draw)(void *user, const struct SurefootDebugShape *shape),
                                               void *user);

// Makes a level from 3 coordinates for each point, and 3 indices for each triangle, wound either way.
SurefootStatus surefoot_triangle_mesh_create(const double *points,
                                             size_t point_count,
                                             const uint32_t *triangles,
                                             size_t triangle_count,
                                             struct SurefootTriangleMesh **mesh);

// Frees a level. No update may be casting on it.
void surefoot_triangle_mesh_destroy(struct SurefootTriangleMesh *mesh);

// A `cast` for a ground whose `user` is a `SurefootTriangleMesh`, which it only reads. A NULL pointer is a miss, and
// sets the last error.
bool surefoot_triangle_mesh_cast(void *mesh, const struct SurefootProbe *probe, struct SurefootHit *hit);

// Makes a shape from 3 coordinates for each point, and 3 indices for each triangle, wound either way.
SurefootStatus surefoot_shape_create(const float *points,
                                     size_t point_count,
                                     const uint32_t *triangles,
                                     size_t triangle_count,
                                     struct SurefootShape **shape);

// Frees a shape. Wherever it has been placed, it stays.
void surefoot_shape_destroy(struct SurefootShape *shape);

// Makes a ground with nothing in it.
SurefootStatus surefoot_meshes_create(struct SurefootMeshes **meshes);

// Frees them. No update may be casting on them.
void surefoot_meshes_destroy(struct SurefootMeshes *meshes);

// Adds a surface under a name of your choice, or moves it. `matrix` is 16 numbers, from the shape's space into the
// world, and may scale, mirror or shear. One that scales it to nothing takes the surface away.
SurefootStatus surefoot_meshes_place(struct SurefootMeshes *meshes,
                                     uint64_t surface,
                                     const struct SurefootShape *shape,
                                     const double *matrix);

// Takes a surface away, if it is there. Feet that stand on it let go.
SurefootStatus surefoot_meshes_remove(struct SurefootMeshes *meshes, uint64_t surface);

// Keeps probes quick after many changes, and is nearly free after few. Call it once a frame's changes are in.
SurefootStatus surefoot_meshes_tidy(struct SurefootMeshes *meshes);

// A `cast` for a ground whose `user` is a `SurefootMeshes`, which it only reads. A NULL pointer is a miss, and sets the
// last error.
bool surefoot_meshes_cast(void *meshes, const struct SurefootProbe *probe, struct SurefootHit *hit);

// The `surface_transform` for the same ground.
bool surefoot_meshes_surface_transform(void *meshes, uint64_t surface, struct SurefootWorldTransform *transform);

// Sets a float parameter of its graph.
SurefootStatus surefoot_character_set_float(struct SurefootCharacter *character, const char *parameter, float value);

// Sets a bool parameter.
SurefootStatus surefoot_character_set_bool(struct SurefootCharacter *character, const char *parameter, bool value);

// Sets an enum parameter to one of its values.
SurefootStatus surefoot_character_set_enum(struct SurefootCharacter *character,
                                           const char *parameter,
                                           const char *value);

// Makes a trigger true for the next update in which time passes.
SurefootStatus surefoot_character_fire(struct SurefootCharacter *character, const char *trigger);

// Starts an action, in place of any on the same mask. Those on other masks go on under it, up to four in all.
SurefootStatus surefoot_character_start_action(struct SurefootCharacter *character,
                                               const struct SurefootAction *action);

// Blends out the actions that play a clip. `clip` is optional: with none, it stops them all.
SurefootStatus surefoot_character_stop_action(struct SurefootCharacter *character, const char *clip);

// Gives what its graph did in the last update.
SurefootStatus surefoot_character_playback(const struct SurefootCharacter *character,
                                           struct SurefootPlayback *playback,
                                           size_t struct_size);

// Lists the clip events that the last update met. `count` is set even if there is no room for them.
SurefootStatus surefoot_character_events(const struct SurefootCharacter *character,
                                         struct SurefootEvent *events,
                                         size_t struct_size,
                                         size_t capacity,
                                         size_t *count);

// Lists the lifts and touchdowns of the last update. `count` is set even if there is no room for them.
SurefootStatus surefoot_character_footsteps(const struct SurefootCharacter *character,
                                            struct SurefootFootstep *footsteps,
                                            size_t struct_size,
                                            size_t capacity,
                                            size_t *count);

// Writes whether each foot bears weight.
SurefootStatus surefoot_character_planted(const struct SurefootCharacter *character, bool *planted, size_t leg_count);

// Gives how it is moving.
SurefootStatus surefoot_character_locomotion(const struct SurefootCharacter *character,
                                             struct SurefootLocomotion *locomotion,
                                             size_t struct_size);

// Finds the body in a skeleton, and measures it.
SurefootStatus surefoot_rig_create(const struct SurefootRigDef *def, struct SurefootRig **rig);

// Frees a rig. Whatever was made from it goes on working.
void surefoot_rig_destroy(struct SurefootRig *rig);

// Gives the body that was found.
SurefootStatus surefoot_rig_anatomy(const struct SurefootRig *rig, struct SurefootAnatomy *anatomy, size_t struct_size);

// Lists the legs: left then right, pair by pair from the front. `count` is set even if there is no room.
SurefootStatus surefoot_rig_legs(const struct SurefootRig *rig,
                                 struct SurefootLeg *legs,
                                 size_t struct_size,
                                 size_t capacity,
                                 size_t *count);

// Lists the guesses that may be wrong, each with the settings that would decide it. They last as long as the rig.
// `count` is set even if there is no room.
SurefootStatus surefoot_rig_doubts(const struct SurefootRig *rig,
                                   struct SurefootText *doubts,
                                   size_t capacity,
                                   size_t *count);

// Makes settings from the text of a settings file. `toml` is optional: with none, nothing is overridden.
SurefootStatus surefoot_settings_create(const char *toml, struct SurefootSettings **settings);

// Frees settings. Rigs and characters keep their own copies.
void surefoot_settings_destroy(struct SurefootSettings *settings);

// Overrides a number, such as "gait.step_height".
SurefootStatus surefoot_settings_set_number(struct SurefootSettings *settings, const char *key, double value);

// Overrides a choice, an axis or a joint's name, such as "rig.up". Lists are given in TOML.
SurefootStatus surefoot_settings_set_text(struct SurefootSettings *settings, const char *key, const char *value);

// Drops an override, so that the default holds again.
SurefootStatus surefoot_settings_unset(struct SurefootSettings *settings, const char *key);

// Gives the override of a number, or NaN if its default holds.
SurefootStatus surefoot_settings_get_number(const struct SurefootSettings *settings, const char *key, double *value);

// Writes a settings file that ends in a zero byte. `size` gets the bytes needed for it all, even if there is no room.
SurefootStatus surefoot_settings_to_toml(const struct SurefootSettings *settings,
                                         char *toml,
                                         size_t capacity,
                                         size_t *size);

// Lists every setting. `count` gets how many there are, even if there is no room for them.
SurefootStatus surefoot_settings_keys(struct SurefootSettingKey *keys,
                                      size_t struct_size,
                                      size_t capacity,
                                      size_t *count);

// Why this thread's last failed call failed, or "" if none has. The text lasts until another fails on this thread.
const char *surefoot_last_error(void);

// Makes a preset: "heavy", "sneak", "limp", "tired", "proud", "old", "march" or "zombie".
SurefootStatus surefoot_style_create_named(const char *name, struct SurefootStyle **style);

// Makes a style of your own, from settings for a leg of 0.85 m that hold only numbers.
SurefootStatus surefoot_style_create(const struct SurefootSettings *settings, struct SurefootStyle **style);

// Frees a style. Characters keep what they were given of it.
void surefoot_style_destroy(struct SurefootStyle *style);

// Blends in `count` styles, each by its weight from 0 to 1, in place of any before. It takes about a stride.
SurefootStatus surefoot_character_set_styles(struct SurefootCharacter *character,
                                             const struct SurefootStyle *const *styles,
                                             const float *weights,
                                             size_t count);

// Pushes the body at a joint, by the 3 numbers of a `velocity` in the world. It gives way, steps if it must, and comes
// back to its root. For a person 0.5 m/s is a nudge, 1.5 takes a step and 4 is a stagger.
SurefootStatus surefoot_character_shove(struct SurefootCharacter *character, uint32_t joint, const float *velocity);

// A sentence on a setting or an input that has no effect in the drive in use, or NULL. Each is given once, so log
// them all after every update. The text lasts until the next call for this character.
const char *surefoot_character_next_note(struct SurefootCharacter *character);

// Lives through `dt` seconds that end with the root where `input` says, and writes every joint's local transform to
// `pose`. The graph makes it if there is one, and the procedural gait if not.
SurefootStatus surefoot_character_update(struct SurefootCharacter *character,
                                         float dt,
                                         const struct SurefootInput *input,
                                         const struct SurefootGround *ground,
                                         struct SurefootTransform *pose,
                                         size_t joint_count);

// As `surefoot_character_update`, but corrects a `pose` that you have animated for level ground, in place. A joint that
// you have not written since the last call is taken as it came in then, so corrections do not pile up.
SurefootStatus surefoot_character_correct(struct SurefootCharacter *character,
                                          float dt,
                                          const struct SurefootInput *input,
                                          const struct SurefootGround *ground,
                                          struct SurefootTransform *pose,
                                          size_t joint_count);

// Chooses between the two above on each frame, as the other hosts' automatic drive does. `pose` must hold your joints
// as they are now, and `playback` is a `SurefootHostPlayback`. Whatever no drive moves is left as you gave it.
SurefootStatus surefoot_character_animate(struct SurefootCharacter *character,
                                          float dt,
                                          const struct SurefootInput *input,
                                          const struct SurefootGround *ground,
                                          uint32_t playback,
                                          struct SurefootTransform *pose,
                                          size_t joint_count);

// The first half of an update: it decides, probes, and makes footsteps and root motion. A server can stop there.
SurefootStatus surefoot_character_advance(struct SurefootCharacter *character,
                                          float dt,
                                          const struct SurefootInput *input,
                                          const struct SurefootGround *ground);

// The second half: it writes `pose` for a model at `root`. If that has moved, the feet stay where they are.
SurefootStatus surefoot_character_solve(struct SurefootCharacter *character,
                                        const struct SurefootWorldTransform *root,
                                        struct SurefootTransform *pose,
                                        size_t joint_count);

// Writes each joint's matrix in model space, for the last pose that it wrote. `matrices` has 16 floats for each joint.
SurefootStatus surefoot_character_model_matrices(struct SurefootCharacter *character,
                                                 float *matrices,
                                                 size_t joint_count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SUREFOOT_H */
