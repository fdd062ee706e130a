/* build: -fno-exceptions -DNDEBUG -ffp-contract=off <glm> */
/* held out.  Trace rays among moving spheres with GLM's vectors and matrices. */
#include "common.h"
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <glm/vec3.hpp>
#include <vector>

using glm::vec3;
struct Sphere { vec3 centre, colour; float radius; };

static float unit() { return rnd() % 1024 / 1024.0f; }
static vec3 point() { return vec3{ unit(), unit(), unit() }; }

static vec3 trace(const std::vector<Sphere> &scene, vec3 from, vec3 way, int bounces)
{
  const Sphere *hit = nullptr;
  float nearest = 1e9f;
  for (const Sphere &each : scene) {
    vec3 to = each.centre - from;
    float along = glm::dot(to, way), inside = each.radius * each.radius - glm::dot(to, to) + along * along;
    if (inside > 0 && along > 0.01f && along - glm::sqrt(inside) < nearest)
      nearest = along - glm::sqrt(inside), hit = &each;
  }
  if (!hit)
    return glm::mix(vec3(1), vec3(0.3f, 0.5f, 1), glm::abs(way.y));
  vec3 at = from + nearest * way, normal = glm::normalize(at - hit->centre);
  vec3 lit = hit->colour * glm::max(glm::dot(normal, vec3(0.6f, 0.8f, 0)), 0.1f);
  return bounces ? glm::mix(lit, trace(scene, at, glm::reflect(way, normal), bounces - 1), 0.4f) : lit;
}

static void frame()
{
  std::vector<Sphere> scene;
  for (int i = 0; i < 20; i++)
    scene.push_back({ point() * 8.0f + vec3(-4, -4, 6), point(), 0.4f + unit() });
  glm::mat4 camera(1);
  camera[1][0] = unit() / 4;
  for (int y = -50; y < 50; y++)
    for (int x = -50; x < 50; x++) {
      camera[3][0] = x / 500.0f;
      vec3 way = glm::normalize(vec3(glm::inverse(camera) * glm::vec4(x, y, 90, 1)));
      vec3 colour = glm::clamp(trace(scene, vec3(0), way, 3), 0.0f, 1.0f) * 255.0f;
      mix_word((int)colour.r << 16 | (int)colour.g << 8 | (int)colour.b);
    }
}

int main(int argc, char **argv)
{
  for (int r = 0; r < 200 * scale_of(argc, argv); r++)
    frame();
  return report();
}
