package io.mcmc.math.compile;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DADD;
import static org.objectweb.asm.Opcodes.DALOAD;
import static org.objectweb.asm.Opcodes.DASTORE;
import static org.objectweb.asm.Opcodes.DCMPL;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.DRETURN;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.RETURN;

import io.mcmc.math.compile.Routines.Routine;
import io.mcmc.math.graph.Graph;
import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import io.mcmc.math.graph.Type;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Writes one routine's method: its control flow, its memory, and the traffic with other routines. */
final class RoutineWriter {
    private final Graph graph;
    private final Routines routines;
    private final Routine routine;
    private final MethodVisitor method;
    private final Locals locals;
    private final OperationWriter operations;

    RoutineWriter(ClassWriter writer, Graph graph, Routines routines, Routine routine) {
        this.graph = graph;
        this.routines = routines;
        this.routine = routine;
        method = routine.number == 0
                ? writer.visitMethod(ACC_PUBLIC, "run", Bytecode.ROUTINE + "D", null, null)
                : writer.visitMethod(ACC_PRIVATE, "part" + routine.number, Bytecode.ROUTINE + "V", null, null);
        locals = new Locals(method);
        operations = new OperationWriter(method, locals);
    }

    /** Returns the method's length in bytes. */
    int write() {
        for (Node node : routine.imports) {
            if (!isVolatile(node)) {
                locals.fetch(node);
            }
        }
        write(routine.statements);
        if (routine.number == 0) {
            refresh(graph.target());
            locals.push(graph.target());
            method.visitInsn(DRETURN);
        } else {
            for (Node cell : routine.changed) {
                if (routines.isShared(cell) && !isVolatile(cell)) {
                    locals.publish(cell);
                }
            }
            method.visitInsn(RETURN);
        }
        Label end = new Label();
        method.visitLabel(end);
        method.visitMaxs(0, 0);
        return end.getOffset();
    }

    /** Whether a routine that this one calls may use a cell. Any other cell stays in a local variable until the end. */
    private boolean isVolatile(Node node) {
        return node.op() == Op.CELL && routine.callsOthers && routines.isShared(node);
    }

    private void refresh(Node node) {
        if (isVolatile(node)) {
            locals.fetch(node);
        }
    }

    private void write(List<Node> statements) {
        for (int i = 0; i < statements.size(); ) {
            Routine callee = routines.startingAt(statements.get(i));
            if (callee == null || callee == routine) {
                write(statements.get(i++));
                continue;
            }
            for (int parameter = 0; parameter < Locals.PARAMETERS; parameter++) {
                method.visitVarInsn(ALOAD, parameter);
            }
            method.visitMethodInsn(
                    INVOKESPECIAL, Bytecode.CLASS, "part" + callee.number, Bytecode.ROUTINE + "V", false);
            i += callee.statements.size();
        }
    }

    private void write(Node node) {
        Node first = node.operand(0);
        switch (node.op()) {
            case FOR -> writeFor(node);
            case WHILE, IF -> writeConditional(node);
            case CELL -> {
                locals.push(first);
                define(node);
            }
            case STORE, INCREASE, TARGET -> writeStore(node);
            default -> {
                refresh(first);
                operations.write(node);
                if (node.type() != Type.NONE) {
                    define(node);
                }
            }
        }
    }

    /** Takes a node's value from the operand stack. */
    private void define(Node node) {
        locals.pop(node);
        if (node.op() == Op.CELL ? isVolatile(node) : routines.isShared(node) && node.op() != Op.ARRAY) {
            locals.publish(node);
        }
    }

    private void writeStore(Node node) {
        Node memory = node.operand(0);
        boolean adds = node.op() != Op.STORE;
        if (memory.op() == Op.CELL) {
            if (adds) {
                refresh(memory);
                locals.push(memory);
            }
            locals.push(node.operand(1));
            if (adds) {
                method.visitInsn(Locals.typeOf(memory).getOpcode(IADD));
            }
            define(memory);
            return;
        }
        locals.push(memory);
        locals.push(node.operand(2));
        if (adds) {
            method.visitInsn(DUP2);
            method.visitInsn(DALOAD);
        }
        locals.push(node.operand(1));
        if (adds) {
            method.visitInsn(DADD);
        }
        method.visitInsn(DASTORE);
    }

    private void writeFor(Node loop) {
        Node index = Rewriter.index(loop);
        Label test = new Label();
        Label end = new Label();
        locals.push(loop.operand(0));
        locals.pop(index);
        method.visitLabel(test);
        locals.push(index);
        locals.push(loop.operand(1));
        method.visitJumpInsn(IF_ICMPGE, end);
        if (routines.isShared(index)) {
            locals.publish(index);
        }
        write(Rewriter.body(loop).statements());
        method.visitIincInsn(locals.slot(index), 1);
        method.visitJumpInsn(GOTO, test);
        method.visitLabel(end);
    }

    private void writeConditional(Node node) {
        Label test = new Label();
        Label otherwise = new Label();
        Label end = new Label();
        method.visitLabel(test);
        refresh(node.operand(0));
        locals.push(node.operand(0));
        method.visitInsn(DCONST_0);
        method.visitInsn(DCMPL);
        method.visitJumpInsn(IFEQ, otherwise);
        write(Rewriter.body(node).statements());
        method.visitJumpInsn(GOTO, node.op() == Op.WHILE ? test : end);
        method.visitLabel(otherwise);
        if (node.op() == Op.IF) {
            write(node.blocks().get(1).statements());
        }
        method.visitLabel(end);
    }
}
