package io.mcmc.math.compile;

import io.mcmc.math.graph.Graph;
import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import java.lang.invoke.MethodHandles;
import java.util.Optional;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Turns a graph into a hidden class, which is collected with its model. */
final class Bytecode {
    static final String CLASS = "io/mcmc/math/compile/Generated";
    static final String ROUTINE = "(" + Type.getDescriptor(Workspace.class) + "[D[D)";

    /** HotSpot leaves a longer method to its interpreter. */
    private static final int MOST_BYTES = 8000;

    /** A statement takes about ten bytes. If those of a graph take more, the limit is halved. */
    private static final int MOST_STATEMENTS = 700;

    private Bytecode() {}

    static Program of(Graph graph) {
        for (int limit = MOST_STATEMENTS; limit > 0; limit /= 2) {
            Optional<byte[]> bytes = write(graph, limit);
            if (bytes.isPresent()) {
                return new Program(graph, load(bytes.get()), writesWorkspace(graph, limit));
            }
        }
        // One statement alone is too long only if it is a call with hundreds of inputs.
        return Compiler.interpreted(graph);
    }

    /** One method with no array and no call keeps all that it computes in local variables. */
    private static boolean writesWorkspace(Graph graph, int limit) {
        for (Node node : graph.root().all()) {
            if (node.op() == Op.ARRAY || node.op() == Op.CALL || node.op() == Op.CALL_ADJOINT) {
                return true;
            }
        }
        return new Routines(graph, limit).all().size() > 1;
    }

    /** Empty if a method is too long. */
    static Optional<byte[]> write(Graph graph, int limit) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        String[] interfaces = {Type.getInternalName(Code.class)};
        writer.visit(Opcodes.V17, Opcodes.ACC_FINAL, CLASS, null, "java/lang/Object", interfaces);

        MethodVisitor constructor = writer.visitMethod(0, "<init>", "()V", null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        constructor.visitInsn(Opcodes.RETURN);
        constructor.visitMaxs(0, 0);

        Routines routines = new Routines(graph, limit);
        for (Routines.Routine routine : routines.all()) {
            if (new RoutineWriter(writer, graph, routines, routine).write() >= MOST_BYTES) {
                return Optional.empty();
            }
        }
        return Optional.of(writer.toByteArray());
    }

    static Code load(byte[] bytes) {
        try {
            Class<?> type =
                    MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            return (Code) type.getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException("The generated class cannot be loaded", failure);
        }
    }
}
