project('answer', 'c')

compiler = meson.get_compiler('c')
assert(compiler.has_function('mkstemp'))
assert(not compiler.has_function('epoll_create'))
assert(compiler.run('int main (void) { return sizeof (long); }').returncode() == 4)
needed = [dependency('threads'), compiler.find_library('m')]

half = library('half', 'half.c', install: true)
answer = executable('answer', 'answer.c', link_with: half, dependencies: needed,
                    install: true)
test('answer', answer)
